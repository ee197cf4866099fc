// Draws the scenes that tools/cesium_peer.py asks for, and answers with each frame's time.
import { EFFECTS } from "./effects.js";

const { Cartesian3, Math: { toRadians } } = Cesium;
const TILE_SAMPLES = 65;

async function terrainOf({ bounds, columns, rows, deepest_level }) {
  const heights = new Float32Array(await (await fetch("heights.bin")).arrayBuffer());
  const rectangle = Cesium.Rectangle.fromDegrees(...bounds);
  const tilingScheme = new Cesium.GeographicTilingScheme();
  const index = (share, count) => Math.min(Math.max(Math.floor(share * count), 0), count - 1);
  const provider = new Cesium.CustomHeightmapTerrainProvider({
    width: TILE_SAMPLES,
    height: TILE_SAMPLES,
    tilingScheme,
    callback(x, y, level) {
      const tile = tilingScheme.tileXYToRectangle(x, y, level);
      return Float32Array.from({ length: TILE_SAMPLES ** 2 }, (_, at) => {
        const east = tile.west + (tile.width * (at % TILE_SAMPLES)) / (TILE_SAMPLES - 1);
        const north = tile.north - (tile.height * Math.floor(at / TILE_SAMPLES)) / (TILE_SAMPLES - 1);
        const row = index((rectangle.north - north) / rectangle.height, rows);
        return heights[row * columns + index((east - rectangle.west) / rectangle.width, columns)];
      });
    },
  });
  const errorAt = provider.getLevelMaximumGeometricError.bind(provider);
  provider.getLevelMaximumGeometricError = (level) => (level < deepest_level ? errorAt(level) : 0);
  return { provider, rectangle };
}

// Everything that QGIS does not draw is switched off.
async function openScene(setting) {
  const { provider, rectangle } = await terrainOf(setting);
  const imagery = await Cesium.SingleTileImageryProvider.fromUrl("imagery.png", { rectangle });
  const widget = new Cesium.CesiumWidget("view", {
    terrainProvider: provider,
    baseLayer: new Cesium.ImageryLayer(imagery, { maximumAnisotropy: 1 }),
    creditContainer: "credits",
    useDefaultRenderLoop: false,
    shouldAnimate: true,
    scene3DOnly: true,
    skyBox: false,
    skyAtmosphere: false,
    orderIndependentTranslucency: false,
    msaaSamples: 1,
    contextOptions: { webgl: { antialias: false } },
  });
  const { scene } = widget;
  scene.backgroundColor = Cesium.Color.fromCssColorString(setting.background);
  scene.fog.enabled = false;
  scene.logarithmicDepthBuffer = false;
  Object.assign(scene.globe, {
    showGroundAtmosphere: false,
    showWaterEffect: false,
    depthTestAgainstTerrain: true,
    cartographicLimitRectangle: rectangle,
    maximumScreenSpaceError: setting.screen_error,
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

const JOBS = {
  async show({ effects }) {
    scene.postProcessStages.removeAll();
    scene.primitives.removeAll();
    const checks = effects.map(({ kind, form, ...values }) => EFFECTS[kind][form](scene, values, setting));
    do await frame(0);
    while (!scene.globe.tilesLoaded || !checks.every((isReady) => isReady()));
    await frame(0);
    const debug = gl.getExtension("WEBGL_debug_renderer_info");
    return { picture: await frame(0, true), device: gl.getParameter(debug.UNMASKED_RENDERER_WEBGL) };
  },
  async time({ seconds, least_frames, turn_deg }) {
    const ticks = [await frame(0)];
    while (ticks.length <= least_frames || ticks.at(-1) - ticks[0] < seconds)
      ticks.push(await frame(turn_deg * ticks.length));
    return { ticks };
  },
};

scene.rethrowRenderErrors = true;
for (let answer = {}; ; ) {
  const { job, ...values } = await (await fetch("next", { method: "POST", body: JSON.stringify(answer) })).json();
  answer = await JOBS[job](values).catch((error) => ({ error: String(error.stack ?? error) }));
}
