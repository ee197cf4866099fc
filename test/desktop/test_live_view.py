import sys

import numpy as np
import pytest
import qgis.utils
from harness.driving import (
    live_view,
    look,
    open_demo,
    open_view,
    plugin,
    resize,
    run_for,
    screen_picture,
    settle,
    still_picture,
)
from qgis._3d import QgsPolygon3DSymbol, QgsVectorLayer3DRenderer
from qgis.core import (
    Qgis,
    QgsDateTimeRange,
    QgsFeature,
    QgsFlatTerrainProvider,
    QgsGeometry,
    QgsMapThemeCollection,
    QgsProject,
    QgsProperty,
    QgsReadWriteContext,
    QgsVectorLayer,
)
from qgis.PyQt.QtCore import QDateTime, QObject
from qgis.PyQt.QtGui import QColor
from qgis.PyQt.QtXml import QDomDocument
from qgis.utils import iface
from watching import seen

from effects3d.plugin.geo.terrain import use_as_terrain
from effects3d.plugin.render.qt3d.host import find_host
from effects3d.plugin.views.capture import wait_until
from effects3d.plugin.views.setup import apply_scene, write_terrain
from support import (
    FLOODLIGHT,
    VIEW,
    Camera,
    X,
    Y,
    bluish,
    crs,
    differs,
    muted_qt,
    pixels,
    point,
    reddened,
    shared,
    span,
    square,
    use_terrain,
    vector,
    wall_dem,
)


def add_effect(*arguments, **keywords):
    import effects3d  # afresh, as one test reloads the plugin

    return effects3d.add_effect(*arguments, **keywords)


def lit_at(canvas, *offsets):
    lit = reddened(seen(canvas))
    return [lit[VIEW.pixel(X + east - 30, Y - 30, 0)] for east in offsets]


def floodlight(source=None, **options):
    return add_effect(
        source or vector(point()), "radar", **{"range_m": 200, **FLOODLIGHT, **options}
    )


def set_visible(layer, visible):
    QgsProject.instance().layerTreeRoot().findLayer(layer.id()).setItemVisibilityChecked(visible)


def node_count(root):
    return sum(
        child.inherits("Qt3DRender::QFrameGraphNode") for child in root.findChildren(QObject)
    )


def assert_each_effect_moves(canvas, layers):
    for layer in layers:
        for other in layers:
            set_visible(other, other is layer)
        settle(canvas)
        first = pixels(screen_picture(canvas))

        def has_moved(first=first):
            run_for(0.5)
            return differs(first, pixels(screen_picture(canvas)), by=2).sum() > 300

        assert wait_until(has_moved, 6), layer.name()


def test_the_demo_shows_all_three_effects_moving():
    canvas = open_demo(800, 450)
    layers = [QgsProject.instance().mapLayersByName(n)[0] for n in ("Radar", "Rain", "Water")]
    assert_each_effect_moves(canvas, layers)


def test_all_three_effects_move_over_the_karwendel():
    use_terrain(shared("demo_karwendel/karwendel_dsm_30m.tif"))
    lakes = QgsVectorLayer(shared("demo_karwendel/karwendel_lakes.gpkg"), "lakes")
    x, y = 675_500, 5_273_500
    layers = [
        add_effect(lakes, "water", level_m=QgsProperty.fromField("level_m")),
        add_effect(vector(point(x, y), in_crs="EPSG:25832"), "radar", range_m=5000),
        add_effect(vector(square(1500, x + 3000, y + 2000), in_crs="EPSG:25832"), "weather"),
    ]
    run_for(0.05)
    canvas = plugin().views.open_view(layers)
    resize(canvas, 800, 450)
    look(canvas, (x, y - 6000, 3500), (x + 500, y, 800))
    assert_each_effect_moves(canvas, layers)


@pytest.mark.no_qml
def test_the_view_and_render_agree(canvas):
    import effects3d

    add_effect(vector(point()), "radar", range_m=700)
    add_effect(vector(square(300, X + 500)), "water")
    on_screen = pixels(still_picture(canvas, 2.5))
    rendered = pixels(effects3d.render(VIEW.eye, VIEW.target, VIEW.size, 2.5))
    assert differs(on_screen, rendered, by=12).mean() < 0.005


def test_it_follows_edits_undo_filters_and_crs_changes(canvas):
    sites = vector((point(), "a"), fields="field=name:string")
    floodlight(sites)
    assert lit_at(canvas, 0, 600, -600) == [True, False, False]
    sites.startEditing()
    sites.changeGeometry(1, QgsGeometry.fromWkt(point(X + 600)))
    assert lit_at(canvas, 0, 600, -600) == [False, True, False]
    sites.undoStack().undo()
    feature = QgsFeature(sites.fields())
    feature.setGeometry(QgsGeometry.fromWkt(point(X - 600)))
    feature["name"] = "b"
    sites.addFeature(feature)
    assert lit_at(canvas, 0, 600, -600) == [True, False, True]
    sites.commitChanges()
    sites.setSubsetString("name = 'b'")
    assert lit_at(canvas, 0, 600, -600) == [False, False, True]
    shifted = "PROJ:+proj=tmerc +lon_0=15 +k=0.9996 +x_0=498800 +datum=WGS84 +units=m"
    sites.setCrs(crs(shifted))
    assert lit_at(canvas, 0, 600, -600) == [False, True, False]


def test_visibility_opacity_and_map_themes(canvas):
    bare = seen(canvas)
    radar = floodlight()
    spot = VIEW.pixel(X - 50, Y - 50, 0)
    full = seen(canvas)[spot] - bare[spot]
    radar.setOpacity(0.5)
    assert seen(canvas)[spot] - bare[spot] == pytest.approx(full / 2, abs=3)
    radar.setOpacity(1)

    root, model = QgsProject.instance().layerTreeRoot(), iface.layerTreeView().layerTreeModel()
    theme = QgsMapThemeCollection.createThemeFromCurrentState(root, model)
    QgsProject.instance().mapThemeCollection().insert("short", theme)
    radar.styleManager().addStyleFromLayer("long")
    radar.styleManager().setCurrentStyle("long")
    radar.set_parameters(range_m=900)
    assert lit_at(canvas, 0, 600) == [True, True]
    set_visible(radar, False)
    assert (seen(canvas) == bare).all()
    canvas.mapSettings().setTerrainMapTheme("short")
    assert lit_at(canvas, 0, 600) == [True, False]


@pytest.mark.no_qml
def test_every_open_view_shows_it_and_closing_one_leaves_the_other(canvas):
    floodlight()
    second = iface.createNewMapCanvas3D("second")
    resize(second, *VIEW.size)
    look(second, VIEW.eye, VIEW.target)
    assert lit_at(second, 0, 600) == [True, False]
    iface.closeMapCanvas3D("second")
    run_for(0.3)
    assert len(plugin().views.views) == 1
    assert lit_at(canvas, 0, 600) == [True, False]


def test_a_new_view_has_the_maps_time_for_a_layout_to_copy(terrain):
    start = QDateTime.fromSecsSinceEpoch(1_700_000_000)
    map_time = QgsDateTimeRange(start, start.addSecs(3600))
    iface.mapCanvas().setTemporalRange(map_time)
    try:
        view = plugin().views.open_view([terrain])
        settle(view)
        assert view.mapSettings().temporalRange() == map_time
    finally:
        iface.mapCanvas().setTemporalRange(QgsDateTimeRange(QDateTime(), QDateTime()))


def test_a_dem_chosen_only_in_the_view_masks_the_radar(tmp_path, told):
    terrain, project = use_terrain(wall_dem(tmp_path)), QgsProject.instance()
    project.elevationProperties().setTerrainProvider(QgsFlatTerrainProvider())
    floodlight(range_m=280, mast_m=10)
    run_for(0.05)
    canvas = plugin().views.open_view([terrain])
    settle(canvas)
    assert "is not the project's terrain" in told.pop()
    told.clear()
    document, settings = QDomDocument(), canvas.mapSettings()
    scene = settings.writeXml(document, QgsReadWriteContext())
    project.elevationProperties().blockSignals(True)
    use_as_terrain(project, terrain)
    write_terrain(scene, project, settings.crs())
    project.elevationProperties().setTerrainProvider(QgsFlatTerrainProvider())
    project.elevationProperties().blockSignals(False)
    apply_scene(settings, scene, project)
    camera = Camera((X, Y - 400, 600), (X, Y, 100), VIEW.size)
    resize(canvas, *camera.size)
    look(canvas, camera.eye, camera.target)
    lit = reddened(seen(canvas))
    assert [lit[camera.pixel(X + east, Y, 100)] for east in (70, 150, 230)] == [True, False, True]


def add_building():
    towers = vector(square(100, X - 600))
    symbol = QgsPolygon3DSymbol()
    symbol.setExtrusionHeight(200)
    towers.setRenderer3D(QgsVectorLayer3DRenderer(symbol))
    QgsProject.instance().addMapLayer(towers)


def recolour_terrain():
    (terrain,) = QgsProject.instance().mapLayersByName("terrain")
    terrain.renderer().setColor(QColor("green"))
    terrain.triggerRepaint()


@pytest.mark.parametrize(
    "change",
    [
        lambda canvas: canvas.cameraController().setCameraHeadingAngle(40),
        lambda canvas: canvas.mapSettings().setFieldOfView(70),
        lambda canvas: canvas.mapSettings().setTerrainShadingEnabled(True),
        lambda canvas: canvas.mapSettings().setShowCameraViewCenter(True),
        lambda canvas: canvas.mapSettings().setEyeDomeLightingEnabled(True),
        lambda canvas: add_building(),
        lambda canvas: recolour_terrain(),
        lambda canvas: resize(canvas, 700, 400),
    ],
    ids=["camera", "lens", "shading", "marker", "eye-dome", "building", "terrain", "size"],
)
def test_the_scene_cache_is_never_stale(canvas, change):
    add_effect(vector(point(X + 500)), "radar", range_m=200, period_s=86_400, trail_deg=360)
    before = seen(canvas)
    overlay = live_view(canvas).renderer.overlay
    assert not overlay.property("redrawing")
    change(canvas)
    cached = seen(canvas)
    assert not overlay.property("redrawing")
    overlay.setProperty("reusesPicture", False)
    redrawn = seen(canvas)
    assert before.shape != redrawn.shape or differs(before, redrawn).sum() > 5
    assert differs(cached, redrawn, by=8).sum() == 0


def test_navigation_still_gets_its_depth_capture(canvas):
    floodlight()
    settle(canvas)
    root = find_host(canvas.scene()).root

    def replies():
        return [
            c for c in root.findChildren(QObject) if c.inherits("Qt3DRender::QRenderCaptureReply")
        ]

    finished = []
    canvas.cameraController().requestDepthBufferCapture.emit()
    assert wait_until(replies, 10)
    replies()[0].completed.connect(lambda: finished.append(True))
    assert wait_until(lambda: finished, 10)


def test_paused_or_hidden_effects_ask_for_no_frames(canvas):
    radar = floodlight()
    host = find_host(canvas.scene())

    def changes_in_a_while():
        settle(canvas)
        changes = []
        connection = host.change_arbiter.receivedChange.connect(lambda: changes.append(1))
        run_for(0.5)
        QObject.disconnect(connection)
        return len(changes)

    (settings,) = (c for c in host.root.children() if c.inherits("Qt3DRender::QRenderSettings"))
    assert changes_in_a_while() > 0
    pause = iface.mainWindow().findChild(QObject, "effects3d_pause")
    pause.trigger()
    assert changes_in_a_while() == 0
    pause.trigger()
    set_visible(radar, False)
    assert changes_in_a_while() == 0
    assert settings.property("renderPolicy") == 0  # on demand


@pytest.mark.no_qml
def test_playing_runs_none_of_the_renderers_python(canvas):
    floodlight()
    settle(canvas)
    run_for(3.2)  # The files of replaced textures are removed meanwhile.
    overlay, files = live_view(canvas).renderer.overlay, set()
    last_frame = overlay.property("frames") + 10
    sys.setprofile(lambda frame, *_: files.add(frame.f_code.co_filename))
    try:
        assert wait_until(lambda: overlay.property("frames") >= last_frame)
    finally:
        sys.setprofile(None)
    assert not [name for name in files if "render/qt3d" in name]


def test_the_ground_shows_after_a_jump_from_far_to_near():
    ground = QgsProject.instance().addMapLayer(vector(square(20_000)))
    ground.renderer().symbol().setColor(QColor("grey"))
    add_effect(vector(point(X + 500)), "beacon")
    canvas = open_view([ground], (X, Y - 30_000, 40_000), (X, Y, 0), (320, 240))
    camera = Camera.above(4, X, Y, 0, (320, 240))
    look(canvas, camera.eye, camera.target)
    assert pixels(still_picture(canvas, 3))[10, 10] == pytest.approx([128] * 3, abs=3)


def test_nothing_shifts_after_a_15_km_pan():
    x, y = 500_000.1, 6_200_000.1
    ground = QgsProject.instance().addMapLayer(vector(square(20_000, x, y), in_crs="EPSG:25832"))
    ground.renderer().symbol().setColor(QColor("grey"))
    # The simple surface has no soft shore.
    add_effect(
        vector(square(0.1, x, y), in_crs="EPSG:25832"), "water", level_m=0.5, surface="simple"
    )
    add_effect(vector(square(1, x + 1.4, y), in_crs="EPSG:25832"), "water", level_m=0.5)
    run_for(0.1)
    canvas = plugin().views.open_view([ground])
    resize(canvas, 640, 480)
    camera = Camera.above(4, x, y, 0.5, (640, 480))
    look(canvas, camera.eye, camera.target)
    before = pixels(still_picture(canvas, 3))
    look(canvas, (x + 15_000, y - 50, 50), (x + 15_000, y, 0))
    settle(canvas)
    look(canvas, camera.eye, camera.target)
    after = pixels(still_picture(canvas, 3))
    top, left = camera.pixel(x - 0.1, y + 0.1, 0.5)
    bottom, right = camera.pixel(x + 0.1, y - 0.1, 0.5)
    for picture in (before, after):
        assert span(bluish(picture[:, :360])) == pytest.approx((top, bottom, left, right), abs=1)
    assert np.abs(before - after)[120:360, 400:].mean() < 1


@pytest.mark.no_qml
@pytest.mark.reloads_plugin
def test_unloading_leaves_the_view_as_it_was_and_loading_brings_the_effects_back(canvas):
    root = find_host(canvas.scene()).root
    add_building()
    bare, nodes = seen(canvas), node_count(root)
    radar_id = floodlight().id()
    assert lit_at(canvas, 0) == [True]
    assert node_count(root) > nodes
    QgsProject.instance().setDirty(False)

    assert qgis.utils.unloadPlugin("effects3d")
    run_for(1.5)
    try:
        assert node_count(root) == nodes
        assert wait_until(lambda: (pixels(screen_picture(canvas)) == bare).all(), 20)
        assert QgsProject.instance().mapLayer(radar_id) is None
        assert iface.mainWindow().findChild(QObject, "effects3dToolBar") is None
        assert not QgsProject.instance().isDirty()
    finally:
        assert qgis.utils.loadPlugin("effects3d")
        assert qgis.utils.startPlugin("effects3d")
    assert QgsProject.instance().mapLayer(radar_id) is not None
    assert lit_at(canvas, 0) == [True]


def test_a_saved_project_reopens_with_its_view_running(canvas, tmp_path):
    path = tmp_path / "site.geojson"
    path.write_text('{"type": "Point", "coordinates": [15, 45.153477]}')
    floodlight(QgsVectorLayer(str(path), "site"))
    settle(canvas)
    assert QgsProject.instance().write(str(tmp_path / "project.qgz"))
    iface.newProject(False)
    run_for(0.2)
    assert plugin().views.views == {}
    iface.addProject(str(tmp_path / "project.qgz"))
    (reopened,) = iface.mapCanvases3D()
    resize(reopened, *VIEW.size)
    assert lit_at(reopened, 0, 600) == [True, False]


def test_an_unknown_host_is_left_alone_and_gets_the_draped_picture(canvas, told):
    root = find_host(canvas.scene()).root
    root.findChild(QObject, "PostProcessingPassEntity").setObjectName("renamed")
    nodes = node_count(root)
    floodlight()
    floodlight(vector(point(X + 600)))
    assert lit_at(canvas, -600, 0, 600) == [False, True, True]
    assert node_count(root) == nodes
    assert "Update the plugin" in told.pop()


@pytest.mark.parametrize(
    ("name", "value", "cause"),
    [
        ("qVersion", lambda: "7.0.0", "Qt 7.0.0"),
        ("loaded_libraries", set, "0 libraries loaded"),
        ("_CREATED", ("Entity", "Unheard"), "undefined symbol"),
    ],
)
def test_with_no_qml_module_an_unsuitable_qt_is_left_alone_and_gets_the_draped_picture(
    canvas, told, monkeypatch, tmp_path, name, value, cause
):
    from effects3d.plugin.render.qt3d import qml
    from effects3d.plugin.render.qt3d.fallback import node_types, registration

    (tmp_path / "fallback").mkdir()
    (tmp_path / "fallback" / "Probe.qml").write_text("import Missing 1.0\nEntity {}")
    monkeypatch.setattr(qml, "QML_FOLDER", tmp_path)
    monkeypatch.setattr(qml, "shared_engine", qml.shared_engine.__wrapped__)  # It has no cache.
    monkeypatch.setattr(node_types, name, value)
    registered = []
    monkeypatch.setattr(registration.Registrar, "register", registered.append)
    root = find_host(canvas.scene()).root
    nodes = node_count(root)
    floodlight()
    floodlight(vector(point(X + 600)))
    assert lit_at(canvas, -600, 0, 600) == [False, True, True]
    assert (node_count(root), registered) == (nodes, [])
    assert cause in told.pop()


def test_a_failing_shader_is_named_once_and_the_rest_keeps_working(canvas, told, monkeypatch):
    from effects3d.plugin.render import glsl

    expanded = glsl._expanded
    broken = "water/surface.frag"
    monkeypatch.setattr(
        glsl, "_expanded", lambda n, s: "oops" if n.as_posix().endswith(broken) else expanded(n, s)
    )
    iface.mapCanvas().setRenderFlag(False)
    with muted_qt():
        add_effect(vector(square(200, X + 600)), "water")
        floodlight()
        assert lit_at(canvas, 0) == [True]
    assert "rejected the shader water/surface" in told.pop()
    QgsProject.instance().clear()
    iface.mapCanvas().setRenderFlag(True)


@pytest.mark.skipif(not hasattr(Qgis, "SceneMode"), reason="the globe came with QGIS 3.44")
def test_a_globe_says_that_it_drapes(terrain, told):
    floodlight()
    run_for(0.1)
    globe = iface.createNewMapCanvas3D("globe", Qgis.SceneMode.Globe)
    assert wait_until(lambda: told, 10)
    assert live_view(globe).renderer is None
    assert "still pictures" in told.pop()
