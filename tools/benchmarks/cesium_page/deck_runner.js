// Draws crowds.py's scenes in deck.gl, and answers the same jobs as runner.js does for Cesium.
// Its terrain is one textured mesh, with no shadows or sky. All data is binary.
import { floats } from "./floats.js";
import { answerJobs } from "./jobs.js";

const setting = await (await fetch("setting.json")).json();
const [longitude, latitude, height_m] = setting.target;
const [WIDTH, HEIGHT, FOVY_DEG, EQUATOR_M] = [1280, 720, 45, 40_075_016];
const LOCAL = { coordinateSystem: deck.COORDINATE_SYSTEM.METER_OFFSETS, coordinateOrigin: [longitude, latitude, 0] };
const radians = (degrees) => (degrees * Math.PI) / 180;

// The time reaches a shader through the layer's opacity, which changes no attribute.
function injecting(Layer, inject) {
  return class extends Layer {
    static layerName = `Animated${Layer.layerName}`;
    getShaders() {
      return { ...super.getShaders(), inject };
    }
  };
}

const PulseLayer = injecting(deck.LineLayer, {
  "fs:DECKGL_FILTER_COLOR": `
    float place = fract(geometry.uv.x - color.a);
    color = vec4(color.rgb * (0.4 + place * place), 0.9);`,
});

const RippleLayer = injecting(deck.ScatterplotLayer, {
  "fs:DECKGL_FILTER_COLOR": `
    float radius = length(geometry.uv), wake = 1.0 - fract(2.0 * (color.a - radius));
    color.a = max(wake * wake * (1.0 - radius), step(radius, 0.2));`,
});

// Each form returns a function from the share of a period to a layer.
const FORMS = {
  terrain: {
    mesh({ points, uv, indices }) {
      const mesh = {
        attributes: { POSITION: { value: floats(points), size: 3 }, TEXCOORD_0: { value: floats(uv), size: 2 } },
        indices: { value: Uint32Array.from(floats(indices)), size: 1 },
      };
      const fixed = { id: "terrain", data: [0], mesh, texture: "map.png", material: false, _instanced: false };
      const layer = { ...LOCAL, ...fixed, getPosition: [0, 0, 0], getColor: [255, 255, 255] };
      return () => new deck.SimpleMeshLayer(layer);
    },
  },
  flows: {
    trips({ points, vertices, width_px }) {
      const value = floats(points);
      const length = value.length / 3 / vertices;
      const times = Float32Array.from({ length: length * vertices }, (_, at) => (at % vertices) / (vertices - 1));
      const data = {
        length,
        startIndices: Uint32Array.from({ length }, (_, line) => line * vertices),
        attributes: { getPath: { value, size: 3 }, getTimestamps: { value: times, size: 1 } },
      };
      const looks = { getColor: [255, 154, 26], getWidth: width_px, widthUnits: "pixels", billboard: true };
      return (age) => new deck.TripsLayer({ ...LOCAL, ...looks, id: "trips", data, _pathType: "open", currentTime: 2 * age, trailLength: 1 });
    },
    segments({ points, vertices, width_px }) {
      const all = floats(points);
      const without = (vertex) => ({ value: all.filter((_, at) => Math.floor(at / 3) % vertices != vertex), size: 3 });
      const attributes = { getSourcePosition: without(vertices - 1), getTargetPosition: without(0) };
      const data = { length: attributes.getSourcePosition.value.length / 3, attributes };
      return (age) => new PulseLayer({ ...LOCAL, id: "segments", data, getColor: [255, 154, 26], getWidth: width_px, opacity: age });
    },
  },
  beacons: {
    discs({ points, radius_px }) {
      const value = floats(points);
      const data = { length: value.length / 3, attributes: { getPosition: { value, size: 3 } } };
      const looks = { getFillColor: [255, 67, 38], getRadius: radius_px, radiusUnits: "pixels", antialiasing: false };
      return (age) => new RippleLayer({ ...LOCAL, ...looks, id: "discs", data, opacity: age, parameters: { depthCompare: "always" } });
    },
  },
};

let failure;
const view = await new Promise((resolve) => {
  const made = new deck.Deck({
    canvas: "view",
    width: WIDTH,
    height: HEIGHT,
    views: new deck.MapView({ fovy: FOVY_DEG, farZMultiplier: 20 }),
    viewState: { longitude, latitude, zoom: 10 },
    deviceProps: { webgl: { antialias: false } },
    onLoad: () => resolve(made),
    onError: (error) => (failure = error),
  });
});
const canvas = document.getElementById("view");
const gl = canvas.getContext("webgl2");
const pixel_m = (2 * setting.range_m * Math.tan(radians(FOVY_DEG / 2))) / HEIGHT;
const zoom = Math.log2((EQUATOR_M * Math.cos(radians(latitude))) / 512 / pixel_m);
let shown = [];

async function frame(turn_deg, picture) {
  await new Promise(requestAnimationFrame);
  const age = 0.01 + 0.98 * ((performance.now() / 2000) % 1);
  const pose = { pitch: 90 + setting.pitch_deg, bearing: setting.heading_deg - turn_deg, maxPitch: 89 };
  view.setProps({
    viewState: { longitude, latitude, zoom, position: [0, 0, height_m], ...pose },
    layers: shown.map((layerAt) => layerAt(age)),
  });
  view.layerManager.updateLayers();
  view.redraw("benchmark");
  view.needsRedraw({ clearRedrawFlags: true }); // Its own loop would draw the frame again.
  gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4)); // waits for the frame
  if (failure) throw failure;
  return picture ? canvas.toDataURL() : performance.now() / 1000;
}

const JOBS = {
  async show({ effects }) {
    shown = effects.map(({ kind, form, ...values }) => FORMS[kind][form](values));
    do await frame(0);
    while (!view.props.layers.every((layer) => layer.isLoaded));
    const debug = gl.getExtension("WEBGL_debug_renderer_info");
    return { device: gl.getParameter(debug.UNMASKED_RENDERER_WEBGL) };
  },
};

await answerJobs(frame, JOBS);
