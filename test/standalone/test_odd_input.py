"""Every effect and algorithm, on the layers and values that people should not bring but do."""

import itertools

import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from qgis.core import (
    QgsCoordinateReferenceSystem,
    QgsProcessingException,
    QgsProject,
    QgsProperty,
    QgsVectorLayer,
)

from effects3d import add_effect
from effects3d.plugin.core.parameters import Number
from effects3d.plugin.effects import EFFECTS
from support import (
    Log,
    X,
    Y,
    built,
    cells_of,
    differs,
    map_picture,
    point,
    ring,
    run,
    shape_kinds,
    square,
    use_terrain,
    vector,
    write_dem,
)

PAIRS = [(name, kind) for name in EFFECTS for kind in shape_kinds(name)]
LOOKS = {
    "radar": {"range_m": 200},
    "flood": {"reach_m": 300},
    "weather": {"radius_m": 200, "edge_m": 20},
    "wind": {"radius_m": 200},
    "model": {"size_m": 80},
    "particles": {"size_m": 30},
    "fire": {"flame_m": 10},
}
CORNERS = [(X - 150, Y - 150), (X + 150, Y - 150), (X + 150, Y + 150), (X - 150, Y + 150)]
ALGORITHMS = {
    "radarcoverage": {"RANGE": 300},
    "beamblockage": {"RANGE": 300},
    "horizonprofile": {"RANGE": 300},
    "bestsites": {"RANGE": 300},
    "cameracoverage": {"CELL": 2},
    "flood": {"LEVEL": 2},
    "firespread": {"DURATION": 20},
}


def spellings(kind):
    """One shape: plain, then multi-part, with M, with a Z of 0, and as a curve."""
    vertices = {"Point": [(X, Y)], "Line": CORNERS[:3], "Polygon": [*CORNERS, CORNERS[0]]}[kind]
    name = kind.replace("Line", "LineString")

    def text(extra=""):
        path = "(" + ", ".join(f"{x} {y} {extra}" for x, y in vertices) + ")"
        return f"({path})" if kind == "Polygon" else path

    curves = {"Line": [f"CompoundCurve({text()})"], "Polygon": [f"CurvePolygon{text()}"]}
    return [
        *(f"{name}{text()}", f"Multi{name}({text()})", f"{name}M{text(7)}"),
        *(f"Multi{name}ZM({text('0 7')})", *curves.get(kind, ())),
    ]


@pytest.fixture
def terrain(tmp_path):
    return use_terrain(write_dem(tmp_path, np.zeros((40, 40)), 25))


def drawn(source, name):
    layer = add_effect(source, name, **LOOKS.get(name, {}))
    return map_picture([layer], 400, size=80)


def is_empty(picture):
    return (picture == 128).all()


@pytest.mark.parametrize(("name", "kind"), PAIRS)
def test_each_spelling_of_a_shape_draws_the_same(terrain, name, kind):
    plain, *others = (drawn(vector(wkt), name) for wkt in spellings(kind))
    assert not is_empty(plain)
    without_crs = vector(spellings(kind)[0])
    without_crs.setCrs(QgsCoordinateReferenceSystem())
    for picture in (*others, drawn(without_crs, name)):
        assert not differs(picture, plain).any()


@pytest.mark.parametrize(("name", "kind"), PAIRS)
def test_a_shape_outside_its_crs_is_named_and_the_rest_is_drawn(terrain, name, kind, told):
    shapes = {
        "Point": [point(15, 45.1535), point(15, 145)],
        "Line": ["LineString(14.999 45.153, 15.001 45.154)", "LineString(15 145, 16 146)"],
        "Polygon": [square(0.001, 15, 45.1535), square(1, 15, 145)],
    }[kind]
    assert not is_empty(drawn(vector(*shapes, in_crs="EPSG:4326"), name))
    assert told.pop().endswith("outside the map's CRS. Feature ids: 2.")


@pytest.mark.parametrize("name", [name for name, kind in PAIRS if kind == "Polygon"])
def test_invalid_polygons_are_mended_or_named(terrain, name, told):
    order = [CORNERS[i] for i in (0, 2, 1, 3, 0)]
    bow_tie = f"Polygon(({', '.join(f'{x} {y}' for x, y in order)}))"
    arc = f"CircularString({X} {Y + 200}, {X} {Y + 350}, {X} {Y + 200})"
    rows = bow_tie, f"Polygon({ring(X, Y, X + 50, Y)})", f"CurvePolygon({arc})"
    layer = add_effect(vector(*rows, kind="CurvePolygon"), name, **LOOKS.get(name, {}))
    areas = [shape.area() for shape in built(layer).parts.geometries]
    assert areas == pytest.approx([22_500, 22_500, np.pi * 75**2], rel=1e-3)
    assert told.pop().endswith("has collapsed or is of another type. Feature ids: 2.")


@pytest.mark.parametrize("name", [name for name, kind in PAIRS if kind == "Line"])
def test_a_line_of_no_length_is_no_fault(terrain, name, told):
    rows = f"LineString({X} {Y}, {X} {Y})", spellings("Line")[0]
    assert not is_empty(drawn(vector(*rows), name))
    assert all(text.endswith("Feature ids: 1.") for text in told)
    told.clear()


def numbers(name):
    effect = EFFECTS[name]
    return [p for p in effect.parameters if isinstance(p, Number)]


def assert_is_sound(drawing):
    assert "could not be built" not in drawing.error
    for render_pass in drawing.passes:
        for block in (render_pass.vertices, *render_pass.textures.values()):
            assert not np.isinf(block.values).any(), render_pass.shader


@pytest.mark.parametrize(("name", "kind"), PAIRS)
def test_every_number_at_each_end_of_its_range_builds_or_is_refused(terrain, name, kind, told):
    source = vector(spellings(kind)[0])
    layer = add_effect(source, name, **LOOKS.get(name, {}))
    usual = layer.effect_style()
    for parameter, end in itertools.product(numbers(name), ("low", "high")):
        layer.set_effect_style(usual.with_parameters({parameter.name: getattr(parameter, end)}))
        print(parameter.name, end)
        assert_is_sound(built(layer))
    told.clear()


@pytest.mark.parametrize("name", EFFECTS)
@settings(max_examples=6, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(data=st.data())
def test_any_mix_of_extremes_builds_or_is_refused(terrain, name, told, data):
    ends = {p.name: st.sampled_from([p.low, p.high]) for p in numbers(name)}
    values = {**LOOKS.get(name, {}), **data.draw(st.fixed_dictionaries({}, optional=ends))}
    kind = data.draw(st.sampled_from(shape_kinds(name)))
    assert_is_sound(built(add_effect(vector(spellings(kind)[0]), name, **values)))
    told.clear()


@pytest.mark.parametrize("name", EFFECTS)
def test_values_out_of_range_are_counted_and_named(terrain, name, told):
    # A station's wind has no fixed value to fall back on, and takes "N/A" as no report.
    free = next(p for p in numbers(name) if p.falls_back and p.name not in EFFECTS[name].layer_wide)
    texts = ["-1e12", "1e300", "inf", "nan", "N/A", "?", "x", str(max(free.low, 5))]
    shape = spellings(shape_kinds(name)[0])[0]
    source = vector(*((shape, text) for text in texts), fields="field=v:string")
    looks = {**LOOKS.get(name, {}), free.name: QgsProperty.fromField("V")}
    assert built(add_effect(source, name, **looks)).passes
    message = told.pop()
    assert "Feature ids: 1 (-1e+12 is not between" in message
    assert message.endswith("and 2 more.")


@pytest.mark.parametrize("name", ALGORITHMS)
def test_algorithms_take_each_spelling_and_refuse_what_has_no_place(terrain, name):
    def result(source):
        output = run(name, Log(), INPUT=source, DEM=terrain, **ALGORITHMS[name])["OUTPUT"]
        return output.featureCount() if isinstance(output, QgsVectorLayer) else cells_of(output)

    plain, *others = (result(vector(wkt, "")) for wkt in spellings("Point"))
    assert np.nanmax(plain) >= 0
    for other in others:
        np.testing.assert_array_equal(other, plain)
    for nothing in (
        vector(kind="Point"),
        vector("", kind="Point"),
        vector(point(15, 145), in_crs="EPSG:4326"),
    ):
        with pytest.raises(QgsProcessingException, match=r"^No "):
            result(nothing)
    first = next(iter(ALGORITHMS[name]))
    for value in (-1e9, 1e300):
        with pytest.raises(QgsProcessingException, match=first):
            run(name, INPUT=vector(point()), DEM=terrain, **{first: value})


CLEAN = f"x,y,range,mast,scan\n{X - 200},{Y},150.5,10,none\n{X + 200},{Y},120,12.25,sweep\n"
UNTIDY = (
    "\ufeffX;Y;Range;MAST;Scan\r\n"
    f'{X - 200:.0f},0;{Y:.0f};"150,5"; 10 ;None\r\n;;;;\r\n'
    f"{X + 200:.0f};{Y:.0f},0;120 m;１２．２５;SWEEP\r\n\r\n"
)


def site_table(path, text, options):
    path.write_bytes(text.encode())
    address = f"{path.as_uri()}?crs={QgsProject.instance().crs().authid()}&{options}"
    return QgsVectorLayer(address, "sites", "delimitedtext")


def test_a_site_table_as_people_save_it_gives_the_same_result(terrain, tmp_path):
    tables = (
        site_table(tmp_path / "clean.csv", CLEAN, "xField=x&yField=y"),
        site_table(tmp_path / "untidy.csv", UNTIDY, "delimiter=;&decimalPoint=,&xField=X&yField=Y"),
    )
    reach, mast, scan = map(QgsProperty.fromField, ("range", "mast", "scan"))
    layers = [add_effect(one, "radar", range_m=reach, mast_m=mast, scan=scan) for one in tables]
    assert built(layers[1]).parts["mast_m"].tolist() == [10, 12.25]
    np.testing.assert_array_equal(*(map_picture([layer], 400) for layer in layers))
    results = (run("radarcoverage", INPUT=t, DEM=terrain, RANGE=reach, MAST=mast) for t in tables)
    np.testing.assert_array_equal(*(cells_of(result["OUTPUT"]) for result in results))
