"""glTF clips. A moving model must look like a still one that is posed by hand."""

import math

import numpy as np
import pytest
from gltf_files import Gltf
from hypothesis import given, settings
from hypothesis import strategies as st
from qgis.core import QgsProject, QgsProperty

from effects3d import add_effect, set_sun
from effects3d.plugin.effects.model.parameters import ANIMATION
from effects3d.plugin.sources.gltf import animation, read_model
from effects3d.plugin.sources.gltf.keyframes import Keyframes
from support import Camera, X, Y, built, differs, map_picture, point, reddened, shared, vector

CAMERA = Camera((X + 2, Y - 12, 4), (X, Y, 1), (160, 120))
SQUARE = np.array([(-1, 0, 0), (1, 0, 0), (-1, 2, 0), (1, 2, 0)], float)
RED = {"pbrMetallicRoughness": {"baseColorFactor": (1, 0, 0, 1), "metallicFactor": 0}}


def about_z(angle_deg):
    return [0, 0, math.sin(math.radians(angle_deg) / 2), math.cos(math.radians(angle_deg) / 2)]


class Moving(Gltf):
    """With a heading of 180, the file's X is east and its Y is up."""

    def panel(self, attributes=None, **primitive):
        material = self.add("materials", **RED, doubleSided=True)
        attributes = {"POSITION": SQUARE, **(attributes or {})}
        return self.mesh(attributes, mode=5, material=material, **primitive)

    def clip(self, *channels, **entry):
        """A channel is a node, a path, times, values and an interpolation."""
        samplers = [
            {"input": self.accessor(times), "output": self.accessor(values), "interpolation": kind}
            for _, _, times, values, kind in channels
        ]
        targets = [
            {"sampler": index, "target": {"node": node, "path": path}}
            for index, (node, path, *_) in enumerate(channels)
        ]
        self.add("animations", samplers=samplers, channels=targets, **entry)

    def layer(self, folder, source=None, **parameters):
        source = source or vector(point())
        return add_effect(source, "model", file=self.write(folder), heading_deg=180, **parameters)

    def picture(self, folder, time_s=0.0, **parameters):
        layer = self.layer(folder, **parameters)
        picture = CAMERA.picture(time_s)
        QgsProject.instance().removeMapLayer(layer)
        return picture


def sliding(**clip):
    gltf = Moving()
    node = gltf.show(mesh=gltf.panel())
    gltf.clip((node, "translation", [0, 4], [(-4, 0, 0), (4, 0, 0)], "LINEAR"), **clip)
    return gltf


def easts(picture):
    """Where red panels' middles stand, to the nearest metre."""
    red = reddened(picture)
    return [x for x in range(-4, 5) if all(red[CAMERA.pixel(X + x + d, Y, 1)] for d in (-0.7, 0.7))]


def posed(mesh, time_s):
    """The corners of a rigid mesh, from its baked clip."""
    clip, rig = mesh.clip, mesh.rig.reshape(-1, mesh.rig_numbers)
    flat = clip.matrices.reshape(len(clip.times_s), -1)
    matrices = np.reshape([np.interp(time_s, clip.times_s, each) for each in flat.T], (-1, 3, 4))
    own = matrices[rig[:, 8].astype(int)]
    return np.einsum("nij,nj->ni", own[..., :3], rig[:, :3]) + own[..., 3]


@pytest.mark.parametrize(
    ("interpolation", "values", "expected"),
    [
        ("STEP", [[2], [6]], [2, 2, 2, 6, 6]),
        ("LINEAR", [[2], [6]], [2, 2, 3, 6, 6]),
        # At a quarter: 27/32 * 2 + 9/64 * 2 s * 8 + 5/32 * 6 - 3/64 * 2 s * 4
        ("CUBICSPLINE", [[[99], [2], [8]], [[4], [6], [99]]], [2, 2, 4.5, 6, 6]),
    ],
)
def test_keyframes_follow_the_standard(interpolation, values, expected):
    keyframes = Keyframes(np.array([1.0, 3.0]), np.array(values), interpolation, False)
    assert keyframes.at(np.array([0, 1, 1.5, 3, 9]))[:, 0] == pytest.approx(expected)


def test_a_rotation_turns_evenly_and_the_shorter_way():
    values = np.array([about_z(0), np.negative(about_z(160))])
    turned = Keyframes(np.array([0.0, 1.0]), values, "LINEAR", True).at(np.array([0.25]))
    assert turned[0] == pytest.approx(about_z(40))


@settings(max_examples=20, deadline=None, derandomize=True)
@given(st.floats(0.02, 50), st.floats(0, 1), st.floats(-9, 9))
def test_baked_poses_stay_on_the_true_path(tmp_path_factory, length_s, share, tangent):
    """A panel spins once on an arm that a spline moves."""
    gltf = Moving()
    panel = gltf.add("nodes", mesh=gltf.panel())
    arm = gltf.show(children=[panel])
    turns = [about_z(each) for each in (0, 120, 240, 360)]
    spline = np.outer([0, 0, tangent / length_s, 0, 3, 0], (1, 0, 0))
    gltf.clip(
        (panel, "rotation", np.linspace(0, length_s, 4), turns, "LINEAR"),
        (arm, "translation", [0, length_s], spline, "CUBICSPLINE"),
    )
    (mesh,) = read_model(gltf.write(tmp_path_factory.mktemp("spin")), clip="").meshes
    slid = tangent * share * (1 - share) ** 2 + 3 * share**2 * (3 - 2 * share)
    corner = complex(-1, 0) * np.exp(2j * np.pi * share) + slid
    corners = posed(mesh, share * length_s)
    assert corners[0] == pytest.approx((-corner.real, 0, corner.imag), abs=0.012)
    assert (mesh.clip.bounds[0] - 0.02 <= corners).all()
    assert (corners <= mesh.clip.bounds[1] + 0.02).all()


def test_nodes_move_turn_and_grow(tmp_path):
    moving, still = Moving(), Moving()
    child = moving.add("nodes", mesh=moving.panel(), scale=[0, 0, 0])
    parent = moving.show(children=[child])
    moving.clip(
        (parent, "rotation", [0, 2], [about_z(0), about_z(120)], "LINEAR"),
        (parent, "translation", [0, 0.5, 2], [(0, 0, 0), (2, 1, 0), (9, 9, 9)], "STEP"),
        (child, "scale", [0, 2], np.outer([0, 1, 4, 0, 1, 0], (1, 1, 1)), "CUBICSPLINE"),
    )
    size = 1 + 2 * 4 * 9 / 64
    still.show(mesh=still.panel(), rotation=about_z(30), translation=[2, 1, 0], scale=[size] * 3)
    expected = still.picture(tmp_path)
    assert reddened(expected).sum() > 1000
    # The clip loops. A light map holds the rest pose, so only the shapes are compared.
    assert (reddened(moving.picture(tmp_path, 6.5)) != reddened(expected)).sum() < 10


def test_a_morph_and_a_skin_bend_one_mesh_with_its_normals(tmp_path):
    moving, still = Moving(), Moving()
    joints = [moving.show(), moving.show(translation=[0, 1, 0])]
    inverse_binds = [np.eye(4).ravel(), [*np.eye(4).ravel()[:13], -1, 0, 1]]
    skin = moving.add("skins", joints=joints, inverseBindMatrices=moving.accessor(inverse_binds))
    nothing = {"POSITION": moving.accessor(0 * SQUARE)}
    wider = {"POSITION": moving.accessor(SQUARE * (2, 0, 0))}
    attributes = {
        "NORMAL": [(0, 0, 1)] * 4,
        "JOINTS_0": moving.accessor([(0, 0, 0, 0)] * 4, "u1"),
        "WEIGHTS_0": [(1, 0, 0, 0)] * 2 + [(0, 0, 0, 0)] * 2,
        "JOINTS_1": moving.accessor([(0, 1, 0, 0)] * 4, "u1"),
        "WEIGHTS_1": [(0, 0, 0, 0)] * 2 + [(0, 1, 0, 0)] * 2,
    }
    mesh = moving.panel(attributes, targets=[nothing] * 5 + [wider])
    node = moving.show(mesh=mesh, skin=skin, translation=[50, 0, 0])  # A skin ignores this.
    back = [-math.sin(math.pi / 4), 0, 0, math.cos(math.pi / 4)]
    moving.clip(
        (joints[1], "rotation", [0, 2], [about_z(0), back], "LINEAR"),
        (node, "weights", [0, 2], [0] * 11 + [1], "LINEAR"),
    )
    set_sun(shown=False)  # Shadows are those of the rest pose.
    half = math.sqrt(0.5)
    corners = [(-2, 0, 0), (2, 0, 0), (-2, 1 + half, -half), (2, 1 + half, -half)]
    normals = [(0, 0, 1)] * 2 + [(0, half, half)] * 2
    still.show(mesh=still.panel({"POSITION": corners, "NORMAL": normals}))
    expected, drawn = still.picture(tmp_path), moving.picture(tmp_path, 1)
    assert (reddened(drawn) != reddened(expected)).sum() < 10
    assert differs(drawn, expected, 8)[reddened(expected)].mean() < 0.1


def test_each_feature_has_its_clip_speed_and_start(tmp_path):
    gltf = sliding(name="Right")
    gltf.clip((0, "translation", [0], [(-4, 0, 0)], "STEP"), name="Parked")
    rows = [("right", 1, 0), ("1", -1, 1), ("Parked", 1, 0)]
    source = vector(*[point()] * 3)
    columns = {"clip": 0, "clip_speed": 1, "clip_start_s": 2}
    values = {
        name: QgsProperty.fromExpression(f"array{tuple(row[at] for row in rows)}[$id - 1]")
        for name, at in columns.items()
    }
    assert easts(gltf.picture(tmp_path, 2, source=source, **values)) == [-4, 0, 1, 2]


@pytest.mark.parametrize(
    "look", ["wired", "wireframe", "hologram", "textured_water", "water", "see-through"]
)
def test_every_look_moves(tmp_path, look):
    gltf = sliding()
    if look == "see-through":
        glass = {"baseColorFactor": (1, 0, 0, 0.6)}
        gltf.root["materials"][0].update(alphaMode="BLEND", pbrMetallicRoughness=glass)
        look = "textured"
    gltf.layer(tmp_path, look=look, line_color="red", water_color="red", line_px=6)
    columns = np.argwhere(reddened(CAMERA.picture(3)))[:, 1]
    assert columns.mean() == pytest.approx(CAMERA.pixel(X + 2, Y, 1)[1], abs=4)


def test_only_a_clip_that_runs_keeps_a_view_drawing(tmp_path):
    gltf = sliding()
    for parameters, animates in (({}, True), ({"clip_speed": 0}, False), ({"plays": False}, False)):
        (drawn,) = built(gltf.layer(tmp_path, **parameters)).passes
        assert drawn.animates == animates


def test_the_map_shows_the_clips_start(tmp_path):
    gltf = sliding()
    gltf.root["nodes"][0]["rotation"] = [-math.sqrt(0.5), 0, 0, math.sqrt(0.5)]
    layer = gltf.layer(tmp_path, scale=50, clip_start_s=3)
    red = reddened(map_picture([layer], 300))
    assert red[:, red.shape[1] // 2 :].sum() == red.sum() > 0


@pytest.mark.parametrize(
    ("damage", "clip", "said"),
    [
        (lambda gltf: None, "Fly", "stands still: it has no clip “Fly”, only Slide"),
        (lambda gltf: gltf.root["animations"][0]["samplers"].clear(), "", "its clip is damaged"),
        (lambda gltf: gltf.clip((0, "scale", [1, 0], [(1, 1, 1)] * 2, "STEP")), "2", "of order"),
        (lambda gltf: gltf.clip((0, "scale", [0], [(np.nan,) * 3], "STEP")), "2", "not a number"),
        (lambda gltf: gltf.clip((7, "scale", [0], [(1, 1, 1)], "STEP")), "*", "nodes[7] does not"),
    ],
)
def test_a_clip_that_cannot_play_is_reported_and_the_model_stands(tmp_path, damage, clip, said):
    gltf = sliding(name="Slide")
    damage(gltf)
    model = read_model(gltf.write(tmp_path), clip=clip)
    assert said in model.problems[0]
    assert model.meshes[0].clip is None


def test_a_clip_past_the_limit_is_reported(tmp_path, monkeypatch):
    monkeypatch.setattr(animation, "_MOST_POSE_NUMBERS", 20)
    assert "too many keyframes" in read_model(sliding().write(tmp_path), clip="").problems[0]


def test_the_panel_lists_a_files_clips():
    editor = ANIMATION[1].own_editor()
    editor.show_value("Run")
    editor.follow_values({"file": str(shared("models/Fox.glb"))})
    assert [editor.itemData(row) for row in range(1, 4)] == ["Survey", "Walk", "Run"]
    assert editor.parameter_value() == "Run"


@pytest.mark.parametrize(
    ("file", "clip", "length_s"), [("Fox", "Run", 1.1583), ("CesiumMilkTruck", "", 1.25)]
)
def test_real_files_have_their_clips(file, clip, length_s):
    model = read_model(str(shared(f"models/{file}.glb")), clip=clip)
    (baked,) = {mesh.clip for mesh in model.meshes} - {None}
    assert not model.problems
    assert baked.times_s[-1] == pytest.approx(length_s, abs=1e-3)
