"""The glTF reader against the specification."""

import json
import os
import struct
import zlib
from urllib.parse import quote

import numpy as np
import pytest
from gltf_files import TRIANGLE, Gltf, data_uri, encoded
from hypothesis import given, settings
from hypothesis import strategies as st
from qgis.PyQt.QtGui import QColor, QImage, QQuaternion, QVector3D

from effects3d.plugin.cache import clear_cache
from effects3d.plugin.messages import EffectError, MissingPart
from effects3d.plugin.sources.gltf import read_model

QUARTER_ABOUT_X = [0.5**0.5, 0, 0, 0.5**0.5]
RED, GREEN = (255, 0, 0, 255), (0, 255, 0, 255)


@pytest.fixture
def gltf():
    return Gltf()


@pytest.fixture
def read(gltf, tmp_path):
    def read_afresh():
        clear_cache()
        return read_model(gltf.write(tmp_path))

    return read_afresh


def in_file_axes(model, name="positions"):
    values = np.concatenate([getattr(mesh, name) for mesh in model.meshes])
    return values[..., [0, 2, 1]] * (-1, 1, 1)


def near(*shapes):
    return pytest.approx(np.array(shapes, float), abs=1e-5)


def fronts(model):
    corners = in_file_axes(model)
    return np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0])


def show_textured(gltf, info):
    material = gltf.add("materials", pbrMetallicRoughness={"baseColorTexture": info})
    gltf.show(mesh=gltf.mesh({"TEXCOORD_0": np.zeros((3, 2))}, material=material))


def show_image(gltf, **image):
    show_textured(gltf, {"index": gltf.add("textures", source=gltf.add("images", **image))})


def first_texel(model):
    return tuple(model.meshes[0].material.maps["base"].texture.values[0, 0])


@pytest.mark.parametrize(
    ("mode", "shapes"),
    [
        (0, [[3], [2], [1], [0]]),
        (1, [[3, 2], [1, 0]]),
        (2, [[3, 2], [2, 1], [1, 0], [0, 3]]),
        (3, [[3, 2], [2, 1], [1, 0]]),
        (4, [[3, 2, 1]]),
        (5, [[3, 2, 1], [2, 0, 1]]),
        (6, [[2, 1, 3], [1, 0, 3]]),
    ],
)
def test_every_primitive_mode(gltf, read, mode, shapes):
    positions, indices = [(x, 0, 0) for x in range(4)], gltf.accessor([3, 2, 1, 0], "u1")
    gltf.show(mesh=gltf.mesh({"POSITION": positions}, mode=mode, indices=indices))
    assert in_file_axes(read())[..., 0].tolist() == shapes


@pytest.mark.parametrize(
    ("kind", "normalized", "stored", "value"),
    [
        ("i1", True, -128, -1),
        ("u1", True, 51, 0.2),
        ("i2", True, 32767, 1),
        ("u2", True, 13107, 0.2),
        ("i2", False, -300, -300),
    ],
)
def test_quantised_positions(gltf, read, kind, normalized, stored, value):
    gltf.root["extensionsRequired"] = ["KHR_mesh_quantization"]
    positions = gltf.accessor(np.multiply(TRIANGLE, stored), kind, normalized=normalized)
    gltf.show(mesh=gltf.mesh({"POSITION": positions}))
    assert in_file_axes(read()) == near(np.multiply(TRIANGLE, value))


def test_interleaved_attributes(gltf, read):
    rows = np.column_stack([np.full((3, 3), 0.5), TRIANGLE]).astype("<f4")
    view = gltf.view(bytes(8) + rows.tobytes(), byteStride=24, byteOffset=8)
    gltf.root["bufferViews"][view]["byteLength"] -= 8
    positions, colors = (gltf.accessor(TRIANGLE, bufferView=view, byteOffset=n) for n in (12, 0))
    material = gltf.add("materials", pbrMetallicRoughness={"baseColorFactor": [1, 0.5, 0, 0.3]})
    gltf.show(mesh=gltf.mesh({"POSITION": positions, "COLOR_0": colors}, material=material))
    model = read()
    assert in_file_axes(model) == near(TRIANGLE)
    assert model.meshes[0].colors == near([(0.5, 0.25, 0, 0.3)] * 3)


@pytest.mark.parametrize("has_view", [True, False])
def test_a_sparse_accessor_changes_its_view_or_zeros(gltf, read, has_view):
    sparse = {
        "count": 1,
        "indices": {"bufferView": gltf.view(b"\2"), "componentType": 5121},
        "values": {"bufferView": gltf.view(struct.pack("<3f", 7, 8, 9))},
    }
    positions = gltf.accessor(TRIANGLE, sparse=sparse)
    if not has_view:
        del gltf.root["accessors"][positions]["bufferView"]
    gltf.show(mesh=gltf.mesh({"POSITION": positions}))
    assert in_file_axes(read()) == near([(0, 0, 0), (has_view, 0, 0), (7, 8, 9)])


vectors = st.tuples(*[st.sampled_from([-3, -0.5, 1, 2])] * 3)


@settings(max_examples=30, deadline=None, derandomize=True)
@given(vectors, vectors, st.integers(0, 359), vectors)
def test_nodes_scale_rotate_and_translate_and_a_mirror_keeps_the_front(
    tmp_path_factory, scale, axis, degrees, translation
):
    turn, gltf = QQuaternion.fromAxisAndAngle(QVector3D(*axis), degrees), Gltf()
    mesh = gltf.mesh({"POSITION": np.eye(3), "NORMAL": np.full((3, 3), 3**-0.5)})
    rotation = [turn.x(), turn.y(), turn.z(), turn.scalar()]
    child = gltf.add("nodes", mesh=mesh, scale=scale, rotation=rotation, translation=translation)
    gltf.show(children=[child], matrix=[2, 0, 0, 0, 0, 2, 0, 0, 0, 0, 2, 0, 6e6, 0, 0, 1])
    model = read_model(gltf.write(tmp_path_factory.mktemp("nodes")))
    turned = np.diag(scale) @ np.reshape(turn.toRotationMatrix().data(), (3, 3))
    wanted = 2 * (turned + translation) + (6e6, 0, 0)
    assert in_file_axes(model) == near(wanted if np.prod(scale) > 0 else wanted[::-1])
    front = fronts(model)[0]
    assert in_file_axes(model, "normals") == near([front / np.linalg.norm(front)] * 3)


def test_only_the_default_scenes_visible_nodes_show(gltf, read):
    mesh = gltf.mesh()
    gltf.show(mesh=mesh)
    hidden = {"KHR_node_visibility": {"visible": False}}
    nodes = [
        gltf.add("nodes", mesh=mesh, translation=[0, 0, 5]),
        gltf.add("nodes", mesh=mesh, scale=[0, 0, 0]),
        gltf.add("nodes", children=[gltf.add("nodes", mesh=mesh)], extensions=hidden),
        gltf.add("nodes", mesh=gltf.add("meshes", primitives=[{"attributes": {}}])),
    ]
    gltf.root["scene"] = gltf.add("scenes", nodes=nodes)
    assert in_file_axes(read()) == near(np.add(TRIANGLE, (0, 0, 5)))


def test_a_rigged_figure_stands_as_its_joints_say(gltf, read):
    """It is modelled in centimetres with Z up, and its armature turns and shrinks it."""
    lying = [(0, 0, 0), (50, 0, 0), (0, 0, -180)]
    root = gltf.add("nodes")
    head = gltf.add("nodes", translation=[0, 0, -200])
    gltf.show(children=[root, head], rotation=QUARTER_ABOUT_X, scale=[0.01] * 3)
    head_unbound = np.eye(4)
    head_unbound[3, 2] = 180  # it was bound 20 cm lower than it rests
    inverses = gltf.accessor([np.eye(4), head_unbound])
    skin = gltf.add("skins", joints=[root, head], inverseBindMatrices=inverses)
    weights = [(255, 0, 0, 0), (255, 0, 0, 0), (51, 0, 0, 0)]
    attributes = {
        "POSITION": lying,
        "NORMAL": [(0, 1, 0)] * 3,
        "JOINTS_0": gltf.accessor([(0, 99, 0, 0)] * 3, "u1"),
        "WEIGHTS_0": gltf.accessor(weights, "u1", normalized=True),
        "JOINTS_1": gltf.accessor([(1, 0, 0, 0)] * 3, "u2"),
        "WEIGHTS_1": [(0, 0, 0, 0), (0, 0, 0, 0), (0.8, 0, 0, 0)],
    }
    gltf.show(mesh=gltf.mesh(attributes), skin=skin, translation=[100, 100, 100])
    model = read()
    assert in_file_axes(model) == near([(0, 0, 0), (0.5, 0, 0), (0, 1.8 + 0.8 * 0.2, 0)])
    assert in_file_axes(model, "normals") == near([(0, 0, 1)] * 3)


def test_a_nodes_morph_weights_replace_its_meshs(gltf, read):
    targets = [{"POSITION": gltf.accessor([step] * 3)} for step in ((0, 0, 4), (8, 0, 0))]
    mesh = gltf.mesh(targets=targets)
    gltf.root["meshes"][mesh]["weights"] = [0.5, 0.25]
    gltf.show(mesh=mesh)
    gltf.show(mesh=mesh, weights=[-1, 0])
    assert in_file_axes(read()) == near(np.add(TRIANGLE, (2, 0, 2)), np.add(TRIANGLE, (0, 0, -4)))


def test_instances_lie_within_their_node(gltf, read):
    attributes = {
        "TRANSLATION": gltf.accessor([(5, 0, 0), (0, 0, 0)]),
        "ROTATION": gltf.accessor([(0, 0, 0, 127), (90, 0, 0, 90)], "i1", normalized=True),
    }
    instancing = {"EXT_mesh_gpu_instancing": {"attributes": attributes}}
    gltf.show(mesh=gltf.mesh(), scale=[2, 2, 2], extensions=instancing)
    assert in_file_axes(read()) == near(
        [(10, 0, 0), (12, 0, 0), (10, 2, 0)], [(0, 0, 0), (2, 0, 0), (0, 0, 2)]
    )


def test_each_texture_has_its_own_coordinates_and_transform(gltf, read):
    moved = {"texCoord": 1, "offset": [10, 20], "rotation": np.pi / 2, "scale": [2, 3]}
    material = gltf.add(
        "materials",
        emissiveTexture={**gltf.texture([[RED]]), "extensions": {"KHR_texture_transform": moved}},
        occlusionTexture={**gltf.texture([[RED]]), "texCoord": 2},
    )
    sets = {f"TEXCOORD_{i}": [(i, i)] * 3 for i in range(3)}
    gltf.show(mesh=gltf.mesh(sets, material=material))
    (mesh,) = read().meshes
    uvs = mesh.uvs[0, 0].reshape(-1, 2)
    assert uvs[mesh.material.maps["emissive"].channel] == pytest.approx((13, 18))
    assert uvs[mesh.material.maps["occlusion"].channel] == pytest.approx((2, 2))


@pytest.mark.parametrize("side", [2, 5000])
@pytest.mark.parametrize("layout", ["ARGB32", "RGBA64", "Indexed8"])
def test_a_texel_keeps_its_colour_where_its_alpha_is_zero(gltf, read, layout, side):
    image, clear = (
        QImage(side, 2, getattr(QImage.Format, f"Format_{layout}")),
        QColor(200, 90, 30, 0),
    )
    if layout == "Indexed8":
        image.setColorTable([clear.rgba()])
    image.fill(0 if layout == "Indexed8" else clear)
    show_image(gltf, bufferView=gltf.view(encoded(image)))
    assert first_texel(read()) == (200, 90, 30, 0)


def test_a_required_webp_texture(gltf, read):
    gltf.root["extensionsRequired"] = ["EXT_texture_webp"]
    webp = {"source": gltf.add("images", uri=data_uri(encoded([[GREEN] * 8] * 8, "webp")))}
    show_textured(gltf, {"index": gltf.add("textures", extensions={"EXT_texture_webp": webp})})
    assert first_texel(read()) == GREEN


def test_linked_files_are_found_and_read_again_once_rewritten(gltf, tmp_path):
    picture, data = tmp_path / "grün #1 100%.png", tmp_path / "a b.bin"
    show_image(gltf, uri=quote(picture.name))
    gltf.root["buffers"][0]["uri"] = "a%20b.bin"
    data.write_bytes(np.array(TRIANGLE, "<f4").tobytes())
    path = gltf.write(tmp_path)
    (problem,) = read_model(path).problems
    assert isinstance(problem, MissingPart)
    assert f"without a texture: No such file or directory: {picture.name}" in problem
    for second, color in enumerate((RED, GREEN)):
        picture.write_bytes(encoded([[color]]))
        os.utime(picture, (second, second))
        assert first_texel(read_model(path)) == color
    assert read_model(path) is read_model(path)
    data.write_bytes((3 * np.array(TRIANGLE, "<f4")).tobytes())
    os.utime(data, (5, 5))
    assert in_file_axes(read_model(path)) == near(np.multiply(TRIANGLE, 3))


@pytest.mark.parametrize("listed", ["extensionsUsed", "extensionsRequired"])
def test_an_extension_that_is_not_drawn_is_named(gltf, read, listed):
    gltf.root[listed] = ["KHR_materials_sheen", "KHR_materials_unlit", "KHR_xmp_json_ld"]
    gltf.show(mesh=gltf.mesh())
    (problem,) = read().problems
    assert problem.endswith("not supported: KHR_materials_sheen.")
    assert not isinstance(problem, MissingPart)


def test_compression_is_named_only_where_the_file_has_no_plain_copy(gltf, read):
    draco = "KHR_draco_mesh_compression"
    gltf.root["extensionsUsed"] = [draco, "KHR_texture_basisu"]
    gltf.show(mesh=gltf.mesh(extensions={draco: {}}))
    assert not read().problems
    show_textured(gltf, {"index": gltf.add("textures", extensions={"KHR_texture_basisu": {}})})
    assert "without a texture: it needs KHR_texture_basisu" in read().problems[0]
    del gltf.root["accessors"][0]["bufferView"]
    with pytest.raises(EffectError, match=f"it needs {draco}"):
        read()


@pytest.mark.parametrize(
    "uri", ["http://localhost/a.bin", "//localhost/a.bin", "%5C%5Clocalhost%5Ca.bin", "pipe", "."]
)
def test_only_plain_local_files_are_read(gltf, read, tmp_path, uri):
    os.mkfifo(tmp_path / "pipe")
    gltf.show(mesh=gltf.mesh())
    gltf.root["buffers"][0]["uri"] = uri
    with pytest.raises(EffectError, match="which is not a file"):
        read()


def png_that_claims(side):
    png = encoded([[RED]])
    header = b"IHDR" + struct.pack(">2I", side, side) + png[24:29]
    return png[:12] + header + struct.pack(">I", zlib.crc32(header)) + png[33:]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b'<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>', "cannot be read"),
        (encoded([[RED]])[:45], "cannot be read"),
        (png_that_claims(30_000), "too many pixels"),
    ],
    ids=["svg", "cut short", "huge"],
)
def test_a_picture_that_cannot_be_used_is_named(gltf, read, content, cause):
    show_image(gltf, uri=data_uri(content))
    assert cause in read().problems[0]


def doubling_nodes(gltf):
    node = gltf.add("nodes")
    for _ in range(40):
        node = gltf.add("nodes", children=[node] * 1000)
    gltf.show(children=[node])


def endless_zeros(gltf):
    zeros = gltf.add("accessors", componentType=5126, type="VEC3", count=10**12)
    gltf.show(mesh=gltf.mesh({"POSITION": zeros}))


def endless_instances(gltf):
    zeros = gltf.add("accessors", componentType=5126, type="VEC3", count=10**12)
    gltf.show(mesh=0, extensions={"EXT_mesh_gpu_instancing": {"attributes": {"SCALE": zeros}}})


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (doubling_nodes, "more than 200,000 nodes"),
        (endless_zeros, "more than 1,500,000 triangles"),
        (endless_instances, "more than 1,500,000 triangles"),
        (lambda gltf: gltf.show(mesh=-1), r"meshes\[-1\] does not exist"),
        (lambda gltf: gltf.root["accessors"][0].update(count=6), "its data is cut short"),
        (lambda gltf: gltf.show(mesh=gltf.mesh(indices=gltf.accessor([0, 1, 3], "u1"))), "beyond"),
        (lambda gltf: gltf.root.pop("scenes"), "it has no scene"),
        (lambda gltf: gltf.root.update(extensionsRequired=["ACME_x"]), "it needs ACME_x"),
    ],
)
def test_a_file_that_cannot_be_shown_is_refused_with_its_cause(gltf, read, spoil, cause):
    gltf.show(mesh=gltf.mesh())
    spoil(gltf)
    with pytest.raises(EffectError, match=cause):
        read()


def slots(value):
    """Each (container, key) in a JSON value."""
    keys = value if isinstance(value, dict) else range(len(value))
    for key in keys:
        yield value, key
        if isinstance(value[key], (dict, list)):
            yield from slots(value[key])


def test_any_wrong_value_gives_a_model_or_a_message(gltf, read):
    show_textured(gltf, gltf.texture([[RED]], wrapS=33071))
    rigged = {"JOINTS_0": gltf.accessor(np.zeros((3, 4)), "u1"), "WEIGHTS_0": np.ones((3, 4))}
    mesh = gltf.mesh(rigged, indices=gltf.accessor([0, 1, 2], "u2"), targets=[{"POSITION": 0}])
    gltf.show(mesh=mesh, skin=gltf.add("skins", joints=[0]), weights=[1], scale=[1, 1, 1])
    whole, refused = json.dumps(gltf.root), 0
    for place in range(len(list(slots(gltf.root)))):
        for wrong in (None, -1, 10**30, float("nan"), "x", [], {}):
            gltf.root = json.loads(whole)
            container, key = list(slots(gltf.root))[place]
            container[key] = wrong
            try:
                assert np.isfinite(in_file_axes(read())).all()
            except EffectError:
                refused += 1
    assert refused > 300
