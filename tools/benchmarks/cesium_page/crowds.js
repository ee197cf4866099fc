// Very many features in Cesium, for crowds.py. Each form is one primitive that moves in its shader.
import { floats } from "./floats.js";

const { Cartesian3, Matrix4, Transforms } = Cesium;

// Turns metres east, north and up from the target's foot into positions on the globe.
function positions(packed, { target: [longitude, latitude] }) {
  const frame = Transforms.eastNorthUpToFixedFrame(Cartesian3.fromDegrees(longitude, latitude));
  return Cartesian3.unpackArray(Array.from(floats(packed))).map((each) => Matrix4.multiplyByPoint(frame, each, each));
}

function add(scene, geometries, appearance) {
  const primitive = scene.primitives.add(
    new Cesium.Primitive({
      geometryInstances: geometries.map((geometry) => new Cesium.GeometryInstance({ geometry })),
      appearance,
      allowPicking: false,
      asynchronous: false,
    }),
  );
  return () => primitive.ready;
}

const PULSES = `
czm_material czm_getMaterial(czm_materialInput given) {
  czm_material material = czm_getDefaultMaterial(given);
  float place = fract(given.st.s - czm_frameNumber / 30.0);
  material.diffuse = vec3(1.0, 0.6, 0.1) * (0.4 + place * place);
  material.alpha = 0.9;
  return material;
}`;

const RIPPLE_VERTEX = `
in vec3 position3DHigh;
in vec3 position3DLow;
in float batchId;
out float v_age;
void main() {
  v_age = fract(czm_frameNumber / 30.0 + position3DLow.x);
  gl_Position = czm_modelViewProjectionRelativeToEye * czm_computePosition();
  gl_PointSize = SIZE;
}`;

const RIPPLE_FRAGMENT = `
in float v_age;
void main() {
  float radius = length((2.0 * gl_PointCoord - 1.0) * vec2(1.0, 2.0));
  float wake = 1.0 - fract(2.0 * (v_age - radius));
  out_FragColor = vec4(1.0, 0.26, 0.15, max(wake * wake * (1.0 - radius), step(radius, 0.2)));
}`;

export const CROWDS = {
  flows: {
    polylines(scene, { points, vertices, width_px }, setting) {
      const all = positions(points, setting);
      const vertexFormat = Cesium.PolylineMaterialAppearance.VERTEX_FORMAT;
      const lines = Array.from({ length: all.length / vertices }, (_, line) => {
        const own = all.slice(line * vertices, (line + 1) * vertices);
        return new Cesium.PolylineGeometry({ positions: own, width: width_px, arcType: Cesium.ArcType.NONE, vertexFormat });
      });
      const material = new Cesium.Material({ fabric: { source: PULSES }, translucent: true });
      return add(scene, lines, new Cesium.PolylineMaterialAppearance({ material }));
    },
  },
  beacons: {
    points(scene, { points, radius_px }, setting) {
      const values = new Float64Array(Cartesian3.packArray(positions(points, setting)));
      const position = new Cesium.GeometryAttribute({
        componentDatatype: Cesium.ComponentDatatype.DOUBLE,
        componentsPerAttribute: 3,
        values,
      });
      const geometry = new Cesium.Geometry({
        attributes: { position },
        primitiveType: Cesium.PrimitiveType.POINTS,
        boundingSphere: Cesium.BoundingSphere.fromVertices(values),
      });
      const appearance = new Cesium.Appearance({
        vertexShaderSource: RIPPLE_VERTEX.replace("SIZE", (2 * radius_px).toFixed(1)),
        fragmentShaderSource: RIPPLE_FRAGMENT,
        renderState: { depthTest: { enabled: false } },
      });
      return add(scene, [geometry], appearance);
    },
  },
};
