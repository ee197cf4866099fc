// Draws the scenes that cesium_peer.py asks for, and answers with each frame's time.
import { CROWDS } from "./crowds.js";
import { EFFECTS } from "./effects.js";
import { answerJobs } from "./jobs.js";
import { terrainProvider } from "./terrain.js";

const { Cartesian3, Math: { toRadians } } = Cesium;

// Cesium has what QGIS's view has by default: sunlight on slopes, shadows, haze and a sky. All else
// is switched off, and shadows take their cheapest form that reaches across the picture.
async function openScene(setting) {
  const rectangle = Cesium.Rectangle.fromDegrees(...setting.bounds);
  const imagery = await Cesium.SingleTileImageryProvider.fromUrl("imagery.png", { rectangle });
  const widget = new Cesium.CesiumWidget("view", {
    terrainProvider: terrainProvider(setting),
    baseLayer: new Cesium.ImageryLayer(imagery, { maximumAnisotropy: 1 }),
    creditContainer: "credits",
    useDefaultRenderLoop: false,
    shouldAnimate: true,
    scene3DOnly: true,
    skyBox: false,
    orderIndependentTranslucency: false,
    msaaSamples: 1,
    contextOptions: { webgl: { antialias: false } },
  });
  const { scene } = widget;
  scene.backgroundColor = Cesium.Color.fromCssColorString(setting.background);
  scene.logarithmicDepthBuffer = false;
  const frame = Cesium.Transforms.eastNorthUpToFixedFrame(Cartesian3.fromDegrees(...setting.target));
  const fromSun = Cartesian3.fromArray(setting.to_sun.map((each) => -each));
  scene.light = new Cesium.DirectionalLight({
    direction: Cesium.Matrix4.multiplyByPointAsVector(frame, fromSun, fromSun),
  });
  scene.fog.screenSpaceErrorFactor = 0;
  Object.assign(scene.shadowMap, { size: 1024, softShadows: false, maximumDistance: 30000, darkness: 0.5 });
  Object.assign(scene.globe, {
    showGroundAtmosphere: false,
    showWaterEffect: false,
    depthTestAgainstTerrain: true,
    shadows: Cesium.ShadowMode.ENABLED,
    cartographicLimitRectangle: rectangle,
    tileCacheSize: 1000,
  });
  // One frustum, as several would each draw the terrain again.
  scene.farToNearRatio = 1e6;
  Object.assign(scene.camera.frustum, { near: 20, far: 150000, fov: toRadians(setting.wide_deg) });
  widget.resize();
  return widget;
}

const setting = await (await fetch("setting.json")).json();
const widget = await openScene(setting);
const { scene } = widget;
const gl = scene.canvas.getContext("webgl2");
const target = Cartesian3.fromDegrees(...setting.target);

async function frame(turn_deg, picture) {
  await new Promise(requestAnimationFrame);
  const offset = [toRadians(setting.heading_deg - turn_deg), toRadians(setting.pitch_deg), setting.range_m];
  scene.camera.lookAt(target, new Cesium.HeadingPitchRange(...offset));
  widget.render();
  gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4)); // waits for the frame
  return picture ? scene.canvas.toDataURL() : performance.now() / 1000;
}

async function load(turn_deg, checks = []) {
  await frame(turn_deg);
  do await frame(turn_deg);
  while (!scene.globe.tilesLoaded || !checks.every((isReady) => isReady()));
}

// Globe.getHeight() would read the finest tile that is loaded, and not the one that is drawn.
function drawnHeight(tiles, place) {
  const tile = tiles.find(({ rectangle }) => Cesium.Rectangle.contains(rectangle, Cesium.Cartographic.fromDegrees(...place)));
  const [above, below] = [9000, 0].map((height) => Cartesian3.fromDegrees(...place, height));
  const ray = new Cesium.Ray(above, Cartesian3.normalize(Cartesian3.subtract(below, above, below), below));
  return Cesium.Cartographic.fromCartesian(tile.data.pick(ray, scene.mode, scene.mapProjection, false)).height;
}

const JOBS = {
  async light({ sun, shadows }) {
    scene.globe.enableLighting = scene.fog.enabled = scene.skyAtmosphere.show = sun;
    scene.shadowMap.enabled = shadows;
    await load(0);
    return {};
  },
  // Answers with the drawn terrain's height at each place.
  async heights({ screen_error, places }) {
    scene.globe.maximumScreenSpaceError = screen_error;
    await load(0);
    const tiles = scene.globe._surface._tilesToRender;
    return {
      heights: places.map((place) => drawnHeight(tiles, place)),
      triangles: tiles.reduce((sum, tile) => sum + tile.data.renderedMesh.indices.length / 3, 0),
    };
  },
  async show({ effects }) {
    scene.postProcessStages.removeAll();
    scene.primitives.removeAll();
    await load(0, effects.map(({ kind, form, ...values }) => (EFFECTS[kind] ?? CROWDS[kind])[form](scene, values, setting)));
    const debug = gl.getExtension("WEBGL_debug_renderer_info");
    return { device: gl.getParameter(debug.UNMASKED_RENDERER_WEBGL) };
  },
};

scene.rethrowRenderErrors = true;
await answerJobs(frame, JOBS);
