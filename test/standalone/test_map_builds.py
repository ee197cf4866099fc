import threading

from qgis.core import Qgis, QgsFeedback, QgsRenderContext

from effects3d.plugin.layers.build import Build, Drawing
from effects3d.plugin.layers.map_renderer import MapBuilds
from effects3d.plugin.views.capture import wait_until


def test_a_map_that_missed_a_build_is_repainted_though_a_later_preview_got_it():
    may_end, repaints, context = threading.Event(), [], QgsRenderContext()
    context.setFlag(Qgis.RenderContextFlag.RenderPreviewJob)
    build = Build(lambda _: may_end.wait(10) and Drawing())
    builds = MapBuilds(lambda: repaints.append(True))
    first, second = (builds.start(build, "slow", context) for _ in range(2))
    assert first(QgsFeedback()) is None
    may_end.set()
    build.wait(10)
    assert second(QgsFeedback()) is not None
    assert wait_until(lambda: not builds.busy(), 10)
    assert repaints == [True]
