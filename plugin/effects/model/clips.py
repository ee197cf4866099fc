"""Packs a glTF clip for model/animation.glsl."""

from __future__ import annotations

import numpy as np

from ...render.packing import table_texture
from ...render.passes import Texture
from ...sources.gltf import Clip


def clip_texture(clip: Clip) -> Texture:
    poses, joints = clip.matrices.shape[:2]
    header = [[clip.times_s[-1], poses, joints, clip.weights.shape[1] // 4]]
    spans = np.zeros((poses, 4))
    spans[:, 0], spans[:-1, 1] = clip.times_s, np.diff(clip.times_s)
    rows = np.hstack([clip.matrices.reshape(poses, -1), clip.weights])
    parts = (header, spans, rows.reshape(-1, 4), clip.morphs.reshape(-1, 4))
    return table_texture(np.concatenate(parts, dtype=np.float32))
