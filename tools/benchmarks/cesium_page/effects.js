// Each effect in each form that a Cesium user might write. A form returns its test of readiness.
const { Cartesian2, Cartesian3, Cartesian4, Color, Matrix4, Transforms } = Cesium;

const HEADER = `
uniform sampler2D colorTexture;
uniform sampler2D depthTexture;
uniform float time;
in vec2 v_textureCoordinates;

float storedDepth() { return texture(depthTexture, v_textureCoordinates).r; }

vec3 fromEye(float depth) {
  vec4 point = czm_inverseProjection * vec4(2.0 * vec3(v_textureCoordinates, depth) - 1.0, 1.0);
  return point.xyz / point.w;
}

float luck(vec2 cell) { return fract(437.5 * fract(dot(cell, vec2(0.7548777, 0.5698403))) * fract(cell.x * 0.1371 + 0.3)); }
`;

function stage(scene, source, uniforms = {}) {
  const added = scene.postProcessStages.add(
    new Cesium.PostProcessStage({
      fragmentShader: HEADER + source,
      uniforms: { time: () => (performance.now() / 1000) % 600, ...uniforms },
    }),
  );
  return () => added.ready;
}

// Rings, a fill and a turning trail, with no masking by terrain.
function sweepStage(scene, sites, range_m, setting) {
  const frame = Transforms.eastNorthUpToFixedFrame(Cartesian3.fromDegrees(...setting.target));
  const toLocal = Matrix4.inverseTransformation(frame, new Matrix4());
  const local = sites.map((site) => Matrix4.multiplyByPoint(toLocal, Cartesian3.fromDegrees(...site), new Cartesian3()));
  const source = `
    uniform mat4 eyeToLocal;
    uniform vec4 sites[${sites.length}];

    void main() {
      vec4 color = texture(colorTexture, v_textureCoordinates);
      float depth = storedDepth();
      if (depth < 1.0) {
        vec3 point = fromEye(depth);
        vec2 ground = (eyeToLocal * vec4(point, 1.0)).xy;
        for (int i = 0; i < ${sites.length}; i++) {
          vec2 offset = (ground - sites[i].xy) * sites[i].z;
          if (dot(offset, offset) < 1.0) {
            float radius = length(offset), behind = fract(time / 6.0 - atan(offset.x, offset.y) / czm_twoPi);
            float trail = max(1.0 - behind / 0.36, 0.0);
            float ring = step(fract(-4.0 * radius), -point.z * 0.008 * sites[i].z);
            color.rgb = mix(color.rgb, vec3(0.1, 1.0, 0.55), max(0.1 + 0.6 * trail * trail, 0.7 * ring));
          }
        }
      }
      out_FragColor = color;
    }`;
  return stage(scene, source, {
    sites: local.map(({ x, y }) => new Cartesian4(x, y, 1 / range_m, 0)),
    eyeToLocal: () => Matrix4.multiply(toLocal, scene.camera.inverseViewMatrix, new Matrix4()),
  });
}

// Haze by distance under three sheets of drops or flakes, which are stuck to the screen.
function fallStage(scene, { snow, visibility_m }) {
  const [cells, fall, lean, size] = snow ? ["28.0, 16.0", 5, 1.2, "0.09, 0.09"] : ["70.0, 7.0", 14, 0.15, "0.07, 0.2"];
  return stage(scene, `
    void main() {
      float depth = storedDepth();
      float haze = depth < 1.0 ? 1.0 - exp(-3.0 * length(fromEye(depth)) / ${visibility_m}.0) : 1.0;
      vec3 color = mix(texture(colorTexture, v_textureCoordinates).rgb, vec3(0.72, 0.76, 0.82), haze);
      for (float sheet = 1.0; sheet < 2.2; sheet += 0.5) {
        vec2 at = (v_textureCoordinates + vec2(${lean} * v_textureCoordinates.y, 0.0)) * vec2(${cells}) * sheet;
        at.y += ${fall}.0 * time + 9.0 * luck(vec2(floor(at.x), sheet));
        vec2 miss = (fract(at) - 0.25 - 0.5 * luck(floor(at))) / vec2(${size});
        color = mix(color, vec3(1.0), max(1.0 - dot(miss, miss), 0.0) * ${snow ? 0.9 : 0.4} / sheet);
      }
      out_FragColor = vec4(color, 1.0);
    }`);
}

function dot() {
  const canvas = Object.assign(document.createElement("canvas"), { width: 16, height: 16 });
  const context = canvas.getContext("2d");
  context.fillStyle = context.createRadialGradient(8, 8, 2, 8, 8, 8);
  context.fillStyle.addColorStop(0, "#ffff");
  context.fillStyle.addColorStop(1, "#fff0");
  context.fillRect(0, 0, 16, 16);
  return canvas.toDataURL();
}

// Ready once it has run for a whole life, and so holds all of its particles.
function system(scene, count, life_s, options, beforeFrame) {
  const added = new Cesium.ParticleSystem({ image: dot(), emissionRate: count / life_s, particleLife: life_s, ...options });
  scene.primitives.add({
    update(state) {
      beforeFrame?.(added);
      added.update(state);
    },
    isDestroyed: () => false,
    destroy: () => added.destroy(),
  });
  const start = performance.now();
  return () => performance.now() - start > 1300 * life_s;
}

// The drops fill a ball in front of the camera, which carries them along.
function fallParticles(scene, { snow, count }) {
  const { camera } = scene;
  const velocity = Cartesian3.multiplyByScalar(camera.upWC, snow ? -20 : -60, new Cartesian3());
  const ahead = () => Cartesian3.add(camera.positionWC, Cartesian3.multiplyByScalar(camera.directionWC, 150, new Cartesian3()), new Cartesian3());
  let centre = ahead();
  const shift = new Cartesian3();
  const options = {
    emitter: new Cesium.SphereEmitter(120),
    imageSize: snow ? new Cartesian2(5, 5) : new Cartesian2(2, 18),
    updateCallback(particle) {
      Cartesian3.clone(velocity, particle.velocity);
      Cartesian3.add(particle.position, shift, particle.position);
    },
  };
  return system(scene, count, 1, options, (drops) => {
    Cartesian3.subtract(ahead(), centre, shift);
    centre = ahead();
    drops.modelMatrix = Matrix4.fromTranslation(centre);
  });
}

export const EFFECTS = {
  sweeps: {
    merged: (scene, { sites, range_m }, setting) => sweepStage(scene, sites, range_m, setting),
    stages(scene, { sites, range_m }, setting) {
      const checks = sites.map((site) => sweepStage(scene, [site], range_m, setting));
      return () => checks.every((isReady) => isReady());
    },
  },
  lake: {
    material(scene, { shore, level_m }) {
      const material = Cesium.Material.fromType("Water", {
        normalMap: "Cesium/Assets/Textures/waterNormals.jpg",
        baseWaterColor: Color.fromCssColorString("#0f4a6b"),
        frequency: 300,
        animationSpeed: 0.02,
        amplitude: 3,
      });
      const geometry = new Cesium.PolygonGeometry({
        polygonHierarchy: new Cesium.PolygonHierarchy(Cartesian3.fromDegreesArray(shore.flat())),
        height: level_m,
        vertexFormat: Cesium.EllipsoidSurfaceAppearance.VERTEX_FORMAT,
      });
      const lake = scene.primitives.add(
        new Cesium.Primitive({
          geometryInstances: new Cesium.GeometryInstance({ geometry }),
          appearance: new Cesium.EllipsoidSurfaceAppearance({ material, aboveGround: true }),
          asynchronous: false,
        }),
      );
      const start = performance.now();
      return () => lake.ready && performance.now() - start > 700; // for the normal map
    },
  },
  fall: { stage: fallStage, particles: fallParticles },
  fire: {
    particles: (scene, { place, count, life_s, speeds_m_s, size_px }) =>
      system(scene, count, life_s, {
        modelMatrix: Transforms.eastNorthUpToFixedFrame(Cartesian3.fromDegrees(...place)),
        emitter: new Cesium.ConeEmitter(Math.PI / 4),
        minimumSpeed: speeds_m_s[0],
        maximumSpeed: speeds_m_s[1],
        imageSize: new Cartesian2(size_px, size_px),
        startColor: Color.WHITE,
        endColor: Color.DARKRED.withAlpha(0),
      }),
  },
};
