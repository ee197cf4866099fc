// Serves Cesium the quantized-mesh tiles that cesium_terrain.py cuts.
const { AttributeCompression, BoundingSphere, Cartesian2, Cartesian3, Matrix4, Rectangle, Transforms } = Cesium;
const LARGEST_STEP = 32767;

function encodedNormals(slopes, rectangle) {
  const frame = Transforms.eastNorthUpToFixedFrame(Cesium.Cartographic.toCartesian(Rectangle.center(rectangle)));
  return Uint8Array.from(
    slopes.flatMap(([east, north]) => {
      const normal = Matrix4.multiplyByPointAsVector(frame, new Cartesian3(east, north, 1), new Cartesian3());
      const { x, y } = AttributeCompression.octEncode(Cartesian3.normalize(normal, normal), new Cartesian2());
      return [x, y];
    }),
  );
}

function terrainData({ vertices, normals, indices, low, high }, rectangle, skirt) {
  const count = normals.length;
  const along = (axis, step) => [...Array(count).keys()].filter((at) => vertices[axis * count + at] === step);
  const box = Cesium.OrientedBoundingBox.fromRectangle(rectangle, low, high);
  const boundingSphere = BoundingSphere.fromOrientedBoundingBox(box);
  const { WGS84 } = Cesium.Ellipsoid;
  const corners = Rectangle.subsample(rectangle, WGS84, high);
  return new Cesium.QuantizedMeshTerrainData({
    quantizedVertices: Uint16Array.from(vertices),
    indices: Uint16Array.from(indices),
    encodedNormals: encodedNormals(normals, rectangle),
    minimumHeight: low,
    maximumHeight: high,
    boundingSphere,
    orientedBoundingBox: box,
    horizonOcclusionPoint: new Cesium.EllipsoidalOccluder(WGS84).computeHorizonCullingPoint(box.center, corners),
    westIndices: along(0, 0),
    eastIndices: along(0, LARGEST_STEP),
    southIndices: along(1, 0),
    northIndices: along(1, LARGEST_STEP),
    ...Object.fromEntries(["west", "east", "south", "north"].map((side) => [`${side}SkirtHeight`, skirt])),
  });
}

export function terrainProvider({ level_errors_m }) {
  const tilingScheme = new Cesium.GeographicTilingScheme();
  return {
    tilingScheme,
    hasVertexNormals: true,
    hasWaterMask: false,
    errorEvent: new Cesium.Event(),
    getTileDataAvailable: () => undefined,
    loadTileDataAvailability: () => undefined,
    getLevelMaximumGeometricError: (level) => level_errors_m[level] ?? 0,
    async requestTileGeometry(x, y, level) {
      const tile = await (await fetch(`tiles/${level}/${x}/${y}`)).json();
      return terrainData(tile, tilingScheme.tileXYToRectangle(x, y, level), 5 * (level_errors_m[level] ?? level_errors_m.at(-1)));
    },
  };
}
