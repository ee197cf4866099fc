"""Pointing at effects, and getting them out through QGIS's own windows."""

import subprocess

import numpy as np
import pytest
from clicking import page_with
from harness.driving import look, plugin, run_for, settle, window_of
from qgis.core import (
    QgsDateTimeRange,
    QgsInterval,
    QgsLayoutExporter,
    QgsLayoutItemLegend,
    QgsLayoutItemMap,
    QgsProject,
    QgsProperty,
    QgsRectangle,
    QgsSettings,
    QgsTemporalNavigationObject,
)
from qgis.PyQt.QtCore import QDateTime, QMetaObject, QPoint, QRectF, Qt, QTimer
from qgis.PyQt.QtGui import QImage
from qgis.PyQt.QtWidgets import (
    QAction,
    QApplication,
    QComboBox,
    QFileDialog,
    QLineEdit,
    QToolButton,
    QToolTip,
)
from qgis.utils import iface
from watching import LEFT, click, move_mouse, press, release, seen

import effects3d
from effects3d.plugin.views.capture import wait_until
from support import (
    FLOODLIGHT,
    VIEW,
    X,
    Y,
    bluish,
    differs,
    film_frames,
    pixels,
    point,
    reddened,
    run,
    span,
    square,
    vector,
)

START = QDateTime.fromString("2026-06-01T00:00:00Z", Qt.DateFormat.ISODate)
WATER = {"level_m": 3, "color": "#0040ff"}


def hover(canvas, x, y, z=0):
    spot = QPoint(*VIEW.pixel(x, y, z)[::-1])
    move_mouse(canvas, spot)
    run_for(0.5)
    settle(canvas)
    return spot


@pytest.fixture
def radar(canvas):
    plugin().views.clock.set_playing(False)
    radar = effects3d.add_effect(vector(point(X + 500)), "radar", range_m=300, **FLOODLIGHT)
    settle(canvas)
    return radar


@pytest.fixture
def controller():
    """Three frames, an hour apart."""
    controller = iface.mapCanvas().temporalController()
    modes = QgsTemporalNavigationObject.NavigationMode
    controller.setTemporalExtents(QgsDateTimeRange(START, START.addSecs(7200)))
    controller.setFrameDuration(QgsInterval(3600))
    controller.setNavigationMode(modes.Animated)
    yield controller
    controller.setNavigationMode(modes.NavigationOff)


def test_hovering_and_clicking(canvas):
    plugin().views.clock.set_playing(False)
    rows = (square(200, X - 500), "West"), (square(200, X + 500), "<East>")
    source = vector(*rows, fields="field=name:string")
    effects3d.add_effect(source, "water", **WATER)
    before, pose = seen(canvas), canvas.cameraController().cameraPose()
    spot = hover(canvas, X + 500, Y)
    assert "&lt;East&gt;" in QToolTip.text()
    assert "3.0" in QToolTip.text()
    assert canvas.cursor().shape() == Qt.CursorShape.PointingHandCursor
    QToolTip.hideText()
    changed = differs(seen(canvas), before)
    assert changed[:, 320:].sum() > 500
    assert not changed[:, :320].any()
    click(canvas, spot)
    assert source.selectedFeatureIds() == [2]

    source.setMapTipTemplate("<i>[% upper(name) %]</i>")
    hover(canvas, X - 500, Y)
    assert "<i>WEST</i>" in QToolTip.text()
    hover(canvas, X, Y - 600)
    assert wait_until(lambda: not QToolTip.isVisible(), 5)
    assert canvas.cursor().shape() == Qt.CursorShape.OpenHandCursor
    # With no compositor, the tip leaves its picture lower down.
    assert not differs(seen(canvas), before)[:250].any()
    assert canvas.cameraController().cameraPose().centerPoint() == pose.centerPoint()


def test_the_tip_outlasts_a_change_and_goes_with_its_layer(canvas, radar):
    hover(canvas, X + 650, Y - 100)
    radar.set_parameters(color="blue")
    settle(canvas)
    run_for(1)
    assert "The ground is seen" in QToolTip.text()
    QgsProject.instance().removeMapLayer(radar)
    assert wait_until(lambda: not QToolTip.isVisible(), 5)


def test_a_drag_navigates_and_selects_nothing(canvas, radar):
    spot = hover(canvas, X + 600, Y + 100)
    assert "The ground is seen" in QToolTip.text()
    before = canvas.cameraController().lookingAtPoint()
    press(canvas, spot)
    for step in range(1, 6):
        run_for(0.2)
        move_mouse(canvas, spot - QPoint(10 * step, 0), LEFT)
    release(canvas, spot - QPoint(50, 0))
    assert canvas.cameraController().lookingAtPoint().x() > before.x() + 50
    assert not radar.source_layer().selectedFeatureIds()


def test_pixel_density_under_the_pointer(canvas):
    lens = {"height_m": 100, "tilt_deg": 45, "heading_deg": 90, "fov_deg": 90, "bands_px_m": 1}
    effects3d.add_effect(vector(point(X - 100)), "camera", band_colors="red", **lens)
    settle(canvas)
    hover(canvas, X, Y)
    assert "7 px/m" in QToolTip.text()  # 1,920 pixels over 283 m


def test_the_view_follows_the_temporal_controller(canvas, radar, controller):
    radar.set_parameters(range_m=QgsProperty.fromExpression("100 * (1 + hour(@map_start_time))"))
    widths = []
    for frame in range(2):
        controller.setCurrentFrameNumber(frame)
        widths.append(np.ptp(span(reddened(seen(canvas)))[2:]))
    assert widths[1] == pytest.approx(2 * widths[0], abs=4)


def test_the_toolbar_sets_the_speed():
    clock, speeds = plugin().views.clock, iface.mainWindow().findChild(QComboBox, "effects3d_speed")
    usual = speeds.currentIndex()
    speeds.setCurrentIndex(speeds.findData(4.0))
    start = clock.now_s()
    run_for(0.3)
    assert clock.now_s() - start >= 1.1
    speeds.setCurrentIndex(usual)


def answer_dialogs(answer):
    """Calls answer with each modal dialog, until the timer that it returns is stopped."""
    timer = QTimer()
    timer.timeout.connect(
        lambda: (found := QApplication.activeModalWidget()) is not None and answer(found)
    )
    timer.start(100)
    return timer


def test_qgis_saves_the_view_as_an_image(canvas, radar, tmp_path):
    def answer(dialog):
        if isinstance(dialog, QFileDialog):
            dialog.findChild(QLineEdit, "fileNameEdit").setText(str(tmp_path / "view.png"))
            QMetaObject.invokeMethod(dialog, "accept")

    timer = answer_dialogs(answer)
    actions = window_of(canvas).findChildren(QAction)
    next(action for action in actions if action.text().startswith("Save as Image")).trigger()
    timer.stop()
    assert wait_until((tmp_path / "view.png").exists, 20)
    saved = reddened(pixels(QImage(str(tmp_path / "view.png"))))
    assert span(saved) == pytest.approx(span(reddened(seen(canvas))), abs=2)


def test_keyframes_give_the_same_film_in_qgis_and_here(canvas, radar, tmp_path):
    plugin().views.clock.seek(0)  # QGIS's film starts at the view's time, and ours at 0
    window = window_of(canvas)
    next(a for a in window.findChildren(QAction) if a.text() == "Animations").trigger()
    settle(canvas)
    for name, value in {"fps": 1, "width": 320, "height": 240}.items():
        QgsSettings().setValue(f"Export3DAnimation/{name}", value)
    QgsSettings().setValue("app/Export3DAnimation/lastDir", str(tmp_path))
    timer = answer_dialogs(
        lambda dialog: dialog.inherits("Qgs3DAnimationExportDialog") and dialog.accept()
    )
    window.findChild(QToolButton, "btnExportAnimation").animateClick(0)
    assert wait_until(lambda: len(list(tmp_path.glob("*.jpg"))) == 6, 60)
    timer.stop()
    theirs = [pixels(QImage(str(path))) for path in sorted(tmp_path.glob("*.jpg"))]
    inputs = {"WIDTH": 320, "HEIGHT": 240, "DURATION": 6, "FPS": 1, "CAMERA": 1}
    run("rendervideo", VIEW="Effects 3D", OUTPUT=str(tmp_path / "film.mp4"), **inputs)
    for ours, their in zip(film_frames(tmp_path / "film.mp4", (320, 240)), theirs):
        found, expected = (span(each[..., 0] - each[..., 1] > 14) for each in (ours, their))
        assert found == pytest.approx(expected, abs=5)  # both formats blur colours


def test_a_picture_from_a_view_has_its_camera(canvas, radar, tmp_path):
    look(canvas, (X + 900, Y + 1200, 900), (X + 300, Y + 100, 50))
    run("renderimage", VIEW="Effects 3D", WIDTH=640, HEIGHT=480, OUTPUT=str(tmp_path / "view.png"))
    saved = reddened(pixels(QImage(str(tmp_path / "view.png"))))
    assert span(saved) == pytest.approx(span(reddened(seen(canvas))), abs=2)


def test_a_layout_shows_effects_in_its_preview_picture_and_atlas(canvas, radar, tmp_path):
    expected = span(reddened(seen(canvas)))
    layout = page_with(canvas)
    designer = iface.openLayoutDesigner(layout)
    designer.window().resize(1400, 900)
    run_for(0.2)
    designer.view().zoomFull()

    def previewed():
        run_for(0.3)
        return reddened(pixels(designer.view().grab().toImage())).sum() > 1000

    assert wait_until(previewed, 30)
    radar.set_parameters(color="#00ff00")
    assert wait_until(lambda: not previewed(), 30)
    radar.set_parameters(color="#ff0000")
    settings = QgsLayoutExporter.ImageExportSettings()
    QgsLayoutExporter(layout).exportToImage(str(tmp_path / "page.png"), settings)
    atlas = layout.atlas()
    atlas.setCoverageLayer(QgsProject.instance().addMapLayer(vector(point(), point()), False))
    atlas.setEnabled(True)
    atlas.setFilenameExpression("'page' || @atlas_featurenumber")
    QgsLayoutExporter.exportToImage(atlas, str(tmp_path / "page"), "png", settings)
    designer.close()
    for name in ("page", "page1", "page2"):
        page = pixels(QImage(str(tmp_path / f"{name}.png")))
        assert span(reddened(page)) == pytest.approx(expected, abs=2)


def test_a_flood_and_fire_briefing_as_a_film_and_a_page(canvas, controller, tmp_path, told):
    level = QgsProperty.fromExpression("-1 + 2 * hour(@map_start_time)")
    effects3d.add_effect(vector(square(300, X - 500)), "water", **{**WATER, "level_m": level})
    effects3d.add_effect(vector(square(200, X + 500)), "fire", flame_m=40)
    controller.setCurrentFrameNumber(1)
    settle(canvas)

    def has(picture):
        half = picture.shape[1] // 2
        flames = picture[:, half:, 0] - picture[:, half:, 2] > 60
        return bool(bluish(picture[:, :half]).sum() > 200), bool(flames.sum() > 20)

    window_of(canvas).findChild(QToolButton, "effects3d_export").menu().actions()[1].trigger()
    run_for(0.3)
    (dialog,) = (each for each in QApplication.topLevelWidgets() if hasattr(each, "runButton"))
    filled = dialog.createProcessingParameters()
    assert [float(v) for v in filled["EYE"].split(";")] == pytest.approx(VIEW.eye, abs=0.1)
    assert filled["VIEW"] == "Effects 3D"
    film = {"WIDTH": 320, "HEIGHT": 240, "DURATION": 1, "FPS": 3, "CLOCK": True}
    dialog.setParameters({**filled, **film, "OUTPUT": str(tmp_path / "briefing.mp4")})
    dialog.runButton().click()
    dialog.close()
    frames = film_frames(tmp_path / "briefing.mp4", (320, 240))
    assert [has(frame) for frame in frames] == [(False, True), (True, True), (True, True)]
    assert "lies below the terrain" in told.pop()

    layout = page_with(canvas)
    plan, legend = QgsLayoutItemMap(layout), QgsLayoutItemLegend(layout)
    plan.attemptSetSceneRect(QRectF(0, 125, 160, 80))
    plan.zoomToExtent(QgsRectangle(X - 1000, Y - 500, X + 1000, Y + 500))
    plan.setIsTemporal(True)
    plan.setTemporalRange(iface.mapCanvas().temporalRange())
    legend.attemptSetSceneRect(QRectF(170, 10, 80, 80))
    for item in (plan, legend):
        layout.addLayoutItem(item)
    pdf = tmp_path / "briefing.pdf"
    QgsLayoutExporter(layout).exportToPdf(str(pdf), QgsLayoutExporter.PdfExportSettings())
    subprocess.run(["pdftoppm", "-r", "101.6", "-png", "-singlefile", pdf, tmp_path / "page"])
    page = pixels(QImage(str(tmp_path / "page.png")))
    assert has(page[:480, :640]) == has(page[500:, :640]) == (True, True)
