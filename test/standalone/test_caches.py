"""A change gives the result that empty caches give, and one that touches nothing costs nothing."""

import random
from collections import OrderedDict
from pathlib import Path
from weakref import WeakValueDictionary

import numpy as np
import pytest
from osgeo import gdal
from qgis.core import (
    Qgis,
    QgsApplication,
    QgsCoordinateTransformContext,
    QgsDateTimeRange,
    QgsExpressionContextUtils,
    QgsFeature,
    QgsField,
    QgsGeometry,
    QgsProject,
    QgsProperty,
    QgsRasterLayer,
    QgsSingleSymbolRenderer,
    QgsSymbol,
    QgsVectorFileWriter,
    QgsVectorLayer,
    QgsVectorLayerJoinInfo,
)
from qgis.PyQt.QtCore import QDateTime, QMetaType, Qt
from qgis.PyQt.QtGui import QColor, QImage

import effects3d
from effects3d import add_effect
from effects3d.plugin import cache
from effects3d.plugin.layers.expressions import references
from effects3d.plugin.layers.layer import EffectLayer
from support import (
    UTM,
    X,
    Y,
    built,
    crs,
    point,
    quad,
    square,
    use_terrain,
    vector,
    write_dem,
    write_glb,
)

EXPRESSION, FIELD = QgsProperty.fromExpression, QgsProperty.fromField
VARIABLES = QgsExpressionContextUtils
MIDNIGHT = QDateTime.fromString("2026-06-01T00:00:00Z", Qt.DateFormat.ISODate)
ETRS_UTM = "EPSG:25833"  # the same coordinates as UTM, on another datum


@pytest.fixture(autouse=True)
def no_global_variables():
    yield
    VARIABLES.setGlobalVariables({})


def listed(layer):
    return QgsProject.instance().addMapLayer(layer)


def in_file(layer, path):
    options = QgsVectorFileWriter.SaveVectorOptions()
    options.driverName = QgsVectorFileWriter.driverForExtension(path.suffix)
    QgsVectorFileWriter.writeAsVectorFormatV3(
        layer, str(path), QgsCoordinateTransformContext(), options
    )
    return QgsVectorLayer(str(path), layer.name())


def table(value):
    rows = vector((point(), 1, value), fields="field=k:int&field=r:double", name="tab")
    return listed(rows)


def edit(layer, field, value):
    layer.startEditing()
    feature_id = next(layer.getFeatures()).id()
    assert layer.changeAttributeValue(feature_id, layer.fields().lookupField(field), value)


def add_point(target, layer):
    feature = QgsFeature(layer.fields())
    feature.setGeometry(QgsGeometry.fromWkt(point()))
    assert target.addFeature(feature)


def restyle(layer):
    layer.setRenderer(QgsSingleSymbolRenderer(QgsSymbol.defaultSymbol(layer.geometryType())))
    layer.triggerRepaint()


def range_m(radar):
    return built(radar).parts["range_m"][0]


def announcements(layer):
    """A list that grows each time that the layer asks the views to draw it again."""
    QgsApplication.processEvents()
    heard = []
    layer.changed.connect(lambda: heard.append(True))
    return heard


@pytest.mark.parametrize("text", ["@reach", "var('re' || 'ach')", "eval('@reach')"])
@pytest.mark.parametrize("scope", ["global", "project", "layer"])
def test_a_changed_variable_gives_the_new_value(scope, text):
    source = vector(point())
    set_reach = {
        "global": lambda m: VARIABLES.setGlobalVariable("reach", m),
        "project": lambda m: VARIABLES.setProjectVariable(QgsProject.instance(), "reach", m),
        "layer": lambda m: VARIABLES.setLayerVariable(source, "reach", m),
    }[scope]
    set_reach(100)
    radar = add_effect(source, "radar", range_m=EXPRESSION(text))
    assert (range_m(radar), radar.extent().width()) == pytest.approx((100, 200), rel=1e-3)
    heard = announcements(radar)
    set_reach(300)
    QgsApplication.processEvents()
    assert heard
    assert (range_m(radar), radar.extent().width()) == pytest.approx((300, 600), rel=1e-3)
    assert built(radar) is built(radar)


@pytest.mark.parametrize(
    "text",
    [
        "aggregate('tab', 'max', r)",
        "aggregate(layer:='tab', aggregate:='max', expression:=r, filter:=k = 1)",
        "aggregate(@table, 'max', r)",
        "aggregate('t' || 'ab', 'max', r)",
        "with_variable('name', 'tab', aggregate(@name, 'max', r))",
        "attribute(get_feature('tab', 'k', 1), 'r')",
        "overlay_nearest('tab', r)[0]",
        "CASE WHEN 1 IN (1, 2) THEN -(-array_first(overlay_intersects('tab', r))) END",
    ],
)
def test_an_edit_to_a_layer_that_an_expression_reads_gives_the_new_value(text):
    rows = table(100)
    VARIABLES.setProjectVariable(QgsProject.instance(), "table", "tab")
    radar = add_effect(vector(point()), "radar", range_m=EXPRESSION(text))
    assert range_m(radar) == 100
    heard = announcements(radar)
    edit(rows, "r", 300)
    QgsApplication.processEvents()
    assert heard
    assert range_m(radar) == 300
    rows.rollBack()
    assert range_m(radar) == 100
    QgsProject.instance().removeMapLayer(rows)
    table(700)
    assert range_m(radar) == 700


def test_only_an_expressions_own_fields_must_be_in_its_layer():
    assert references("a + aggregate('tab', 'max', r + a, k = 1) + b[0]").fields == {"a", "b"}
    assert references("get_feature('tab', 'k', c) BETWEEN d AND sum(e)").fields == {*"cde"}
    table(100)
    with pytest.raises(ValueError, match="range_m: “source” has no field “r”"):
        add_effect(vector(point()), "radar", range_m=EXPRESSION("r + aggregate('tab', 'max', r)"))


def test_a_reloaded_raster_that_an_expression_reads_gives_the_new_value(tmp_path, told):
    raster = listed(QgsRasterLayer(write_dem(tmp_path, np.full((9, 9), 100), 10), "dem"))
    reach = EXPRESSION("raster_value('dem', 1, $geometry)")
    radar = add_effect(vector(point()), "radar", range_m=reach)
    assert range_m(radar) == 100
    heard = announcements(radar)
    Path(write_dem(tmp_path, np.full((9, 9), 300), 10)).replace(raster.source())
    raster.reload()
    QgsApplication.processEvents()
    assert heard
    assert range_m(radar) == 300
    assert "is not the project's terrain" in told.pop()


def test_reloading_a_terrain_whose_tile_was_rewritten_reaches_the_effect(tmp_path):
    tile, mosaic = write_dem(tmp_path, np.full((9, 9), 100), 10), str(tmp_path / "dem.vrt")
    gdal.BuildVRT(mosaic, [tile]).FlushCache()
    dem, radar = use_terrain(mosaic), add_effect(vector(point()), "radar", range_m=30, mast_m=5)
    assert built(radar).places.heights_m.tolist() == [105]
    heard = announcements(radar)
    Path(write_dem(tmp_path, np.full((9, 9), 300), 10)).replace(tile)
    dem.reload()
    QgsApplication.processEvents()
    assert heard
    assert built(radar).places.heights_m.tolist() == [305]
    assert summary(built(radar)) == summary(from_empty_caches(radar, None))


def join(source, rows):
    info = QgsVectorLayerJoinInfo()
    info.setJoinLayer(rows)
    info.setJoinFieldName("k")
    info.setTargetFieldName("k")
    assert source.addJoin(info)


def test_joined_and_virtual_fields_follow_what_they_read():
    rows, source = table(100), listed(vector((point(), 1), fields="field=k:int"))
    join(source, rows)
    VARIABLES.setGlobalVariable("times", 1)
    index = source.addExpressionField("tab_r * @times", QgsField("m", QMetaType.Type.Double))
    radar = add_effect(source, "radar", range_m=FIELD("m"))
    assert range_m(radar) == 100
    edit(rows, "r", 200)
    assert range_m(radar) == 200
    VARIABLES.setGlobalVariable("times", 2)
    assert range_m(radar) == 400
    source.updateExpressionField(index, "tab_r + 1")
    assert range_m(radar) == 201


def test_a_selection_counts_where_an_expression_reads_it():
    source = vector(point())
    radar = add_effect(source, "radar", range_m=EXPRESSION("if(is_selected(), 300, 100)"))
    assert range_m(radar) == 100
    source.selectAll()
    assert range_m(radar) == 300


def test_a_project_colour_is_followed():
    QgsProject.instance().setProjectColors([(QColor("red"), "ours")])
    radar = add_effect(vector(point()), "radar", color=EXPRESSION("project_color('ours')"))
    assert built(radar).parts["color"].tolist() == [[1, 0, 0, 1]]
    QgsProject.instance().setProjectColors([(QColor("blue"), "ours")])
    assert built(radar).parts["color"].tolist() == [[0, 0, 1, 1]]


def sites_of(kind, folder):
    count = 1200 if kind == "large" else 2
    sites = vector(*[(point(), 100)] * count, fields="field=r:double")
    return in_file(sites, folder / f"sites.{kind}") if kind in ("gpkg", "shp") else sites


@pytest.mark.parametrize("kind", ["small", "large", "gpkg", "shp"])
def test_a_write_to_the_provider_shows_after_a_repaint(kind, tmp_path):
    source = sites_of(kind, tmp_path)
    model = add_effect(source, "model", height_m=FIELD("r"))
    before = built(model)
    source.selectAll()
    restyle(source)
    assert built(model) is before
    values = {source.fields().lookupField("r"): 300}
    source.dataProvider().changeAttributeValues({int(before.parts.ids[0]): values})
    source.triggerRepaint()
    assert built(model).parts["height_m"][0] == 300


def test_the_wind_rebuilds_only_the_effects_that_follow_it():
    source = vector(point())
    own = {"wind_speed_m_s": 3, "wind_from_deg": 10, "wind_gust_m_s": 0}
    layers = [
        add_effect(source, "particles"),
        add_effect(source, "particles", **own),
        add_effect(source, "radar"),
    ]
    before = [built(layer) for layer in layers]
    effects3d.set_wind(12)
    assert [built(layer) is was for layer, was in zip(layers, before)] == [False, True, True]
    assert built(layers[0]).parts["wind_speed_m_s"][0] == 12


@pytest.mark.parametrize("asked_before", [False, True])
@pytest.mark.parametrize("by_provider", [False, True])
@pytest.mark.parametrize("kind", ["memory", "gpkg", "shp"])
def test_a_layer_digitised_into_later_has_an_extent(kind, by_provider, asked_before, tmp_path):
    source = QgsVectorLayer(f"Point?crs={UTM}", "new", "memory")
    if kind != "memory":
        source = in_file(source, tmp_path / f"new.{kind}")
    radar = add_effect(source, "radar", range_m=100)
    if asked_before:
        assert radar.extent().isNull()
    if not by_provider:
        source.startEditing()
    add_point(source.dataProvider() if by_provider else source, source)
    source.triggerRepaint()
    extent = radar.extent()
    assert (*extent.center(), extent.width()) == pytest.approx((X, Y, 200), abs=0.1)


def test_a_cached_value_expires_with_the_files_of_the_values_inside_it(tmp_path):
    path, reads = tmp_path / "text", []

    def read():
        cache.depends_on_file(path)
        reads.append(path.read_text() if path.exists() else None)
        return reads[-1]

    def outer():
        return cache.cached("outer", lambda: cache.cached("inner", read))

    assert [cache.cached("inner", read), outer(), outer()] == [None] * 3
    path.write_text("new")
    assert [outer(), outer()] == ["new"] * 2
    assert reads == [None, "new"]


class World:
    """Effects that between them read every kind of input, and the changes that a user can make."""

    def __init__(self, folder, seed):
        self.random, self.folder, self.project = random.Random(seed), folder, QgsProject.instance()
        self.when = MIDNIGHT
        self.dem = use_terrain(self._new_dem())
        self.rows = table(150)
        fields = "field=k:int&field=r:double"
        sites = vector((point(), 1, 8), (point(X + 60, Y - 40), 2, 12), fields=fields)
        self.sites = listed(in_file(sites, folder / "sites.gpkg"))
        join(self.sites, self.rows)
        self.houses = vector((square(8, X, Y + 25), 1, 9), fields=fields, name="houses")
        self.pond = vector((square(40), 1, 104), (square(20, X + 60), 2, 106), fields=fields)
        self.masts = vector((point(X + 5, Y + 12), 1, 4), fields=fields, name="masts")
        fixes = [(point(X + 40 * i), 1, 5, MIDNIGHT.addSecs(3600 * i)) for i in range(3)]
        self.ships = vector(*fixes, fields=f"{fields}&field=at:datetime", name="ships")
        times = self.ships.temporalProperties()
        times.setMode(Qgis.VectorTemporalMode.FeatureDateTimeInstantFromField)
        times.setStartField("at")
        times.setIsActive(True)
        self.vectors = [self.sites, self.houses, self.pond, self.masts, self.ships, self.rows]
        self.rain = listed(QgsRasterLayer(self._new_dem(), "rain"))
        self.rewrite_the_model()
        self.rewrite_the_picture()
        VARIABLES.setGlobalVariable("more", 10)
        picture, r = str(folder / "picture.png"), FIELD("r")
        blocked = {"buildings": self.houses, "building_height": "r + @more / 10"}
        model = add_effect(self.masts, "model", file=str(folder / "model.glb"), height_m=r)
        self.effects = [
            model,
            add_effect(
                self.sites,
                "radar",
                range_m=EXPRESSION("aggregate('tab', 'max', r) + @more"),
                mast_m=r,
                targets=self.ships,
                targets_object_field="k",
                **blocked,
            ),
            add_effect(self.sites, "camera", height_m=r, models=model, picture=picture, **blocked),
            add_effect(self.sites, "particles", height_m=FIELD("tab_r"), picture=picture),
            add_effect(self.ships, "particles", object_field="k"),
            add_effect(self.pond, "water", level_m=r),
            add_effect(self.sites, "flood", level_m=EXPRESSION("103 + r / 10")),
            add_effect(self.pond, "weather", rain_mm_h=r),
            add_effect(self.pond, "fire"),
            add_effect(self.rain, "weather", raster_unit="mm_h"),
        ]

    def _new_dem(self):
        heights = np.random.default_rng(self.random.randrange(999)).uniform(100, 105, (24, 24))
        return write_dem(self.folder, heights, 20)

    def _any_vector(self):
        return self.random.choice(self.vectors)

    def edit_a_value(self):
        layer = self._any_vector()
        edit(layer, "r", self.random.uniform(*(100, 110) if layer is self.pond else (5, 99)))

    def move_a_feature(self):
        layer = self._any_vector()
        layer.startEditing()
        layer.translateFeature(next(layer.getFeatures()).id(), self.random.uniform(-9, 9), 3)

    def add_a_site(self):
        self.sites.startEditing()
        add_point(self.sites, self.sites)

    def commit(self):
        for layer in self.vectors:
            layer.commitChanges()

    def roll_back(self):
        for layer in self.vectors:
            layer.rollBack()

    def write_to_a_provider(self):
        layer = self._any_vector()
        values = {layer.fields().lookupField("r"): self.random.uniform(100, 110)}
        feature_id = next(layer.dataProvider().getFeatures()).id()
        layer.dataProvider().changeAttributeValues({feature_id: values})
        layer.triggerRepaint()

    def filter_a_layer(self):
        layer = self.random.choice([self.sites, self.pond])
        layer.rollBack()
        layer.setSubsetString("" if layer.subsetString() else "k = 1")

    def change_a_layers_crs(self):
        layer = self.random.choice([*self.vectors, self.dem, self.rain])
        layer.setCrs(crs(ETRS_UTM if layer.crs() == crs(UTM) else UTM))

    def change_the_projects_crs(self):
        self.project.setCrs(crs(ETRS_UTM if self.project.crs() == crs(UTM) else UTM))

    def change_the_datum_transformation(self):
        context, shift = QgsCoordinateTransformContext(), self.random.randrange(5, 30)
        context.addCoordinateOperation(crs(UTM), crs(ETRS_UTM), f"+proj=affine +xoff={shift}")
        self.project.setTransformContext(context)

    def set_a_variable(self):
        value = self.random.randrange(50)
        self.random.choice(
            [
                lambda: VARIABLES.setGlobalVariable("more", value),
                lambda: VARIABLES.setProjectVariable(self.project, "more", value),
                lambda: VARIABLES.setLayerVariable(self._any_vector(), "more", value),
            ]
        )()

    def change_the_wind(self):
        effects3d.set_wind(self.random.uniform(0, 20), self.random.uniform(0, 360))

    def relink(self):
        radar = self.effects[1]
        radar.set_parameters(buildings=self.random.choice([None, self.houses, self.pond]))

    def offset_the_terrain(self):
        provider = self.project.elevationProperties().terrainProvider().clone()
        provider.setOffset(self.random.uniform(-2, 2))
        self.project.elevationProperties().setTerrainProvider(provider)

    def rewrite_a_raster(self):
        raster = self.random.choice([self.dem, self.rain])
        Path(self._new_dem()).replace(raster.source())
        raster.reload()

    def rewrite_the_model(self):
        side = self.random.uniform(2, 9)
        wall = quad((-side, 0, 0), (side, 0, 0), (side, 1, side))
        Path(write_glb(self.folder / "new.glb", wall)).replace(self.folder / "model.glb")

    def rewrite_the_picture(self):
        image = QImage(4, 4, QImage.Format.Format_RGB32)
        image.fill(self.random.randrange(2**24))
        image.save(str(self.folder / "picture.png"))

    def step_in_time(self):
        self.when = MIDNIGHT.addSecs(self.random.randrange(7200))

    def change_temporal_settings(self):
        times = self.ships.temporalProperties()
        times.setMode(Qgis.VectorTemporalMode.FeatureDateTimeStartAndEndFromExpressions)
        times.setStartExpression("at - make_interval(minutes:=@more)")
        times.setEndExpression(f"at + make_interval(minutes:={self.random.randrange(90)})")
        self.ships.triggerRepaint()

    def set_a_parameter(self):
        index, name = self.random.choice([(0, "heading_deg"), (2, "tilt_deg"), (6, "rise_m")])
        self.effects[index].set_parameters(**{name: self.random.uniform(0, 20)})

    def choose_a_preset(self):
        layer = self.random.choice([e for e in self.effects if e.effect_style().effect.presets])
        layer.set_parameters(self.random.choice(sorted(layer.effect_style().effect.presets)))

    def reload_everything(self):
        self.project.reloadAllLayers()

    def drawings(self):
        return [built(layer, self.when) for layer in self.effects]


# A view learns of these when it next asks for a build.
UNSIGNALLED = (
    *(World.rewrite_the_model, World.rewrite_the_picture),
    *(World.step_in_time, World.change_the_projects_crs),
)
CHANGES = (
    *UNSIGNALLED,
    *(World.edit_a_value, World.move_a_feature, World.add_a_site, World.commit, World.roll_back),
    *(World.write_to_a_provider, World.filter_a_layer, World.change_a_layers_crs),
    *(World.change_the_datum_transformation, World.set_a_variable, World.change_the_wind),
    *(World.relink, World.offset_the_terrain, World.rewrite_a_raster, World.reload_everything),
    *(World.change_temporal_settings, World.set_a_parameter, World.choose_a_preset),
)


def summary(drawing):
    passes = [
        (
            *(each.shader, each.vertices.digest, repr(each.defines), repr(each.uniforms)),
            {name: texture.digest for name, texture in each.textures.items()},
        )
        for each in drawing.passes
    ]
    return passes, drawing.warnings, drawing.error


def from_empty_caches(layer, when):
    """The drawing of a new layer with the same style. The caches are put back afterwards."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(cache, "_entries", OrderedDict())
        patch.setattr(cache, "_in_use", WeakValueDictionary())
        patch.setattr(cache, "_held_bytes", 0)
        twin = EffectLayer("twin", layer.effect_style())
        twin.set_source_layer(layer.source_layer())
        return built(twin, when)


@pytest.mark.parametrize("seed", [1, 2, 7])
def test_random_changes_give_what_empty_caches_give(seed, tmp_path, told):
    world = World(tmp_path, seed)
    assert all(drawing.passes for drawing in world.drawings())
    heard = [announcements(layer) for layer in world.effects]
    before, history = [summary(each) for each in world.drawings()], []
    for change in world.random.sample(CHANGES, len(CHANGES)):
        history.append(change.__name__)
        change(world)
        QgsApplication.processEvents()
        after = [summary(each) for each in world.drawings()]
        for layer, was, now, calls in zip(world.effects, before, after, heard):
            assert now == summary(from_empty_caches(layer, world.when)), (layer.name(), history)
            assert calls or now == was or change in UNSIGNALLED, (layer.name(), history)
            calls.clear()
        before = after
    told.clear()  # some changes leave a pond dry, or a camera indoors


def test_changes_that_touch_nothing_rebuild_nothing(tmp_path, told):
    world, project = World(tmp_path, 0), QgsProject.instance()
    other = listed(vector((point(), 1), fields="field=r:double", name="other"))
    before = world.drawings()
    heard = [announcements(layer) for layer in world.effects]
    quiet = {
        "select": lambda: [layer.selectAll() for layer in world.vectors],
        "restyle": lambda: [restyle(layer) for layer in world.vectors],
        "repaint": lambda: [each.triggerRepaint() for each in (*world.vectors, world.dem)],
        "fade a raster": lambda: (world.rain.setOpacity(0.5), world.rain.triggerRepaint()),
        "edit nothing": lambda: (world.pond.startEditing(), world.pond.rollBack()),
        "global variable": lambda: VARIABLES.setGlobalVariable("unread", 1),
        "project variable": lambda: VARIABLES.setProjectVariable(project, "unread", 1),
        "layer variable": lambda: VARIABLES.setLayerVariable(world.sites, "unread", 1),
        "same value": lambda: VARIABLES.setGlobalVariable("more", 10),
        "same parameter": lambda: world.effects[1].set_parameters(mast_m=FIELD("r")),
        "sky": lambda: effects3d.set_sky(visibility_m=9000),
        "edit another layer": lambda: edit(other, "r", 2),
        "add another effect": lambda: add_effect(world.sites, "radar"),
        "remove another layer": lambda: project.removeMapLayer(other),
        "project entry": lambda: project.writeEntry("unread", "entry", 1),
    }
    for name, change in quiet.items():
        change()
        QgsApplication.processEvents()
        assert all(now is was for now, was in zip(world.drawings(), before)), name
        assert not any(heard), name
    terrain = project.elevationProperties()
    terrain.setTerrainProvider(terrain.terrainProvider().clone())  # as Project Properties does
    project.setTransformContext(project.transformContext())
    assert all(now is was for now, was in zip(world.drawings(), before))
    told.clear()


def test_a_step_in_time_rebuilds_only_the_effects_that_follow_it(tmp_path, told):
    world = World(tmp_path, 0)
    scene = QgsProject.instance().crs()
    spans = [QgsDateTimeRange(MIDNIGHT.addSecs(s), MIDNIGHT.addSecs(s + 60)) for s in (0, 60)]
    kept = [e.build(scene, span=spans[0]) is e.build(scene, span=spans[1]) for e in world.effects]
    assert [index for index, is_kept in enumerate(kept) if not is_kept] == [1, 4]
