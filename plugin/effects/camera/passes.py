"""Turns cameras into passes."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from ...arrays import Array
from ...cache import cached
from ...core.context import BuildContext
from ...core.parameters import class_colors, linear_colors
from ...core.parts import Parts
from ...coverage.camera import CLEARANCE_M, Camera
from ...geo.flat_ground import report_flat_ground
from ...images import picture_texture, read_picture
from ...messages import EffectError, tr
from ...render import graph
from ...render.packing import (
    FeatureTable,
    anchored,
    atlas_places,
    atlas_texture,
    box_vertices,
    for_each_feature,
    grid_triangles,
)
from ...render.passes import WHOLE_SCREEN, Pass
from ...render.viewpoint import Boxes
from .bands import band_colors, named_bands
from .mounting import aim_cameras, mount_cameras
from .optics import frustum_corners
from .stages import PIXEL_DENSITY
from .video import LONGEST_S, is_video, read_video

# Cameras share textures in groups, so that moving one replaces only the textures of its group.
_FEATURES_IN_A_GROUP = 64
_MOST_PICTURES = 64
_FRUSTUM_QUADS = 9  # Four edges lead from the eye, four form the rim, and one is a dot.
_SWEEP_FROM_PIXELS = 150


def camera_passes(parts: Parts, context: BuildContext) -> list[Pass]:
    """Returns the passes that draw a layer's cameras and what they see."""
    parts = aim_cameras(parts, context)
    if not len(parts):
        return []
    report_flat_ground(context.terrain, context.problems.note)
    bands = list(named_bands(parts["levels"][0], parts["bands_px_m"][0]))
    cameras = mount_cameras(parts, context, bands[0])
    if np.count_nonzero(parts["picture"]) > _MOST_PICTURES:
        raise EffectError(
            tr("At most {limit} cameras can have a picture.").format(limit=_MOST_PICTURES)
        )
    aimed = [camera for camera, known in zip(cameras, parts["known"]) if known]
    context.probes.append(partial(_density_at, aimed, bands[0], float(parts["face_m"][0])))
    ranks = np.unique(parts.ids, return_inverse=True)[1] // _FEATURES_IN_A_GROUP
    groups = [np.flatnonzero(ranks == rank) for rank in np.unique(ranks)]
    paint = Pass(
        "camera/paint",
        graph.STATIC_MARKS,
        WHOLE_SCREEN,
        {},
        {"BANDS": class_colors(band_colors(parts["band_colors"][0], len(bands)), bands)},
        {
            "fill": float(parts["fill_pct"][0]) / 100,
            "deadColor": tuple(linear_colors(["#e5323c"])[0, :3].tolist()),
        },
    )
    each = (_group_passes(parts.where(g), [cameras[i] for i in g], bands, context) for g in groups)
    return [paint, *(render_pass for group in each for render_pass in group)]


def _density_at(
    cameras: Sequence[Camera], least_px_m: float, face_m: float, point: Array
) -> tuple[int, str] | None:
    """Returns the camera that sees a face at a point best, and a text for the tooltip."""
    best: tuple[float, int | None] = (least_px_m, None)
    for camera in cameras:
        offset_m = complex(*camera.to_metres @ (point[:2] - camera.eye[:2]))
        if abs(offset_m) < camera.skyline.reach_m:
            above_m = point[2:] + face_m - camera.eye[2]
            density = camera.density_px_m(np.array([offset_m]), above_m)[0]
            best = (density, camera.feature_id) if density >= best[0] else best
    return None if best[1] is None else (best[1], tr("{0:.0f} px/m on a face").format(best[0]))


def _group_passes(
    parts: Parts, cameras: Sequence[Camera], bands: Sequence[float], context: BuildContext
) -> list[Pass]:
    """Returns the passes of a group of cameras that share their textures."""

    def column(name: str) -> Array:
        return np.array([getattr(camera, name) for camera in cameras])

    tables = [camera.skyline.table for camera in cameras]
    places = atlas_places(tables)
    skylines = cached(tuple(cameras), partial(atlas_texture, tables, places))
    fans = np.array([camera.skyline[1:] for camera in cameras])
    eyes, axes, depths_m = column("eye"), column("axes"), column("focal_px") / bands[0]
    low_m, high_m = _bounds_m(cameras, depths_m)
    frustum_m = np.minimum(column("focal_px") / bands[-1], column("range_m"))
    table = FeatureTable(
        **anchored(eyes),
        **{name: column(name) for name in ("heading", "pan", "half_size", "focal_px", "range_m")},
        to_metres=column("to_metres").transpose(0, 2, 1),
        right=axes[:, 0],
        forward=axes[:, 1],
        fan=fans,
        tile=places,
        low_m=low_m,
        high_m=high_m,
        period_s=parts["period_s"],
        face_m=parts["face_m"],
        frustum_m=np.where(parts["known"] & parts["frustum"].astype(bool), frustum_m, 0),
        dead_zone=parts["dead_zone"],
        color=parts["color"],
    )
    defines = {**table.defines, "CLEARANCE_M": CLEARANCE_M, "LEAST_PX_M": float(bands[0])}
    density = Pass(
        "camera/density",
        PIXEL_DENSITY,
        box_vertices(),
        {"featureTable": table.texture, "skylines": skylines},
        defines,
    )
    reach = fans[:, 2:] * np.linalg.norm(np.linalg.inv(column("to_metres")), axis=2)
    low = eyes + np.column_stack([-reach, low_m[:, 2]])
    high = eyes + np.column_stack([reach, high_m[:, 2]])

    def boxes_of(which: Array, least_pixels: float = 0) -> Boxes:
        return Boxes(low[which], high[which], np.flatnonzero(which), least_pixels)

    sweeps = (column("pan") > 0) & parts["known"]
    quad = np.column_stack([grid_triangles(1, 1), np.zeros(6)])
    frustum = replace(
        density,
        shader="camera/frustum",
        stage=graph.STATIC_MARKS,
        vertices=for_each_feature(quad, np.arange(_FRUSTUM_QUADS)),
        two_sided=True,
    )
    covers = parts["known"] & ~column("is_indoors")
    passes = [replace(density, instances=boxes_of(covers))]
    for index in np.flatnonzero(parts["picture"].astype(bool) & parts["known"]):
        alone = replace(density, instances=boxes_of(np.arange(len(parts)) == index))
        passes.append(_projection(alone, parts, index, context))
    passes.append(replace(frustum, instances=boxes_of(~sweeps)))
    if sweeps.any():
        passes.append(
            replace(
                density,
                shader="camera/sweep",
                stage=graph.ANIMATED_MARKS,
                instances=boxes_of(sweeps & covers, _SWEEP_FROM_PIXELS),
            )
        )
        passes.append(replace(frustum, stage=graph.PARTICLES, instances=boxes_of(sweeps)))
    return passes


def _bounds_m(cameras: Sequence[Camera], depths_m: Array) -> tuple[Array, Array]:
    """Returns the box, in metres from each camera's eye, that holds its view and its dead zone."""
    lows, highs = [], []
    for camera, depth_m in zip(cameras, depths_m):
        reach_m, corners = camera.skyline.reach_m, frustum_corners(camera.half_size, camera.axes)
        corners = np.vstack([corners * min(depth_m, camera.range_m), (0, 0, 0)])
        low, high = corners.min(axis=0) - 0.5, corners.max(axis=0) + 0.5
        if camera.pan:
            low[:2], high[:2] = -reach_m, reach_m
        lows.append((*low[:2], min(low[2], camera.skyline.table[..., 3].min() - 5)))
        highs.append(high)
    return np.array(lows), np.array(highs)


def _projection(base: Pass, parts: Parts, index: int, context: BuildContext) -> Pass:
    """Returns the pass that projects one camera's picture or video."""
    path, still = parts["picture"][index], replace(base, shader="camera/project")
    if not is_video(path):
        picture = picture_texture(read_picture(tr("Picture"), path))
        textures = {**base.textures, "projected": picture}
        return replace(still, stage=graph.STATIC_MARKS, textures=textures)
    video = read_video(path, sum(map(is_video, set(parts["picture"]))), context)
    if video.is_cut_short:
        text = tr("Only the first {seconds} seconds of its video are played.")
        context.problems.add(text.format(seconds=LONGEST_S), parts.ids[index])
    return replace(
        still,
        stage=graph.ANIMATED_MARKS,
        textures={**base.textures, "projected": video.frames},
        defines={**base.defines, "VIDEO": 1},
        uniforms={**base.uniforms, "videoLayout": video.layout},
    )
