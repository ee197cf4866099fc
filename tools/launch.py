"""Runs a ./dev command against the packaged zip, in a clean profile outside the checkout."""

from __future__ import annotations

import atexit
import functools
import json
import os
import re
import resource
import shutil
import subprocess
import sys
import tempfile
import zipfile
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import IO, NamedTuple

from release.package import ROOT, ZIP

_VIRTUAL_DISPLAY = ["xvfb-run", "--auto-servernum", "--server-args=-screen 0 2600x1200x24 -dpi 96"]
_NO_TESTS_SELECTED = 5
_MOST_PROCESSES = 6  # Each takes up to 2 GB of memory.
# The tests of --quick: the reference pictures, and the files that draw little or nothing.
_QUICK_FILES = (
    *("references", "frame_graph", "release", "physics", "packing", "quality", "values"),
    *("series", "reports", "storage", "time", "time_range", "buildings", "sensor_presets"),
    *("algorithm_inputs", "coverage", "radar_algorithms", "flood", "far_sites", "gltf"),
    *("raster_heights", "raster_fields", "architecture", "extending"),
)
_LONGEST_S = 3 * 3600
# Keeps QGIS off the network.
_PROFILE_SETTINGS = """[qgis]
checkVersion=false
[fonts]
downloadMissingFonts=false
[core]
NewsFeed\\httpsfeedqgisorg\\disabled=true
[app]
askToSaveMemoryLayers=false
projections\\promptWhenMultipleTransformsExist=false
news-feed\\items\\httpsfeedqgisorg\\disabled=true
[plugin-manager]
automatically-check-for-updates=false
"""


@functools.cache
def _copy_of_data() -> str:
    """Copies the real data, because GDAL leaves statistics beside each file that it opens."""
    copy, data = tempfile.mkdtemp(prefix="effects3d-data-"), ROOT.parent / "shared" / "data"
    atexit.register(shutil.rmtree, copy)
    for file in filter(Path.is_file, data.rglob("*")):  # not their modes: they may be read-only
        target = copy / file.relative_to(data)
        target.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(file, target)
    return copy


def _run(
    command: list[str], folder: Path, display: bool, log: IO[str] | None, **variables: str
) -> int:
    environment = {
        **os.environ,
        "EFFECTS3D_DATA": _copy_of_data(),
        "PYTHONDONTWRITEBYTECODE": "1",
        "HYPOTHESIS_STORAGE_DIRECTORY": str(folder / "hypothesis"),
        **variables,
    }
    if display:
        return subprocess.run(command, cwd=folder, env=environment).returncode
    environment.update(
        XDG_RUNTIME_DIR=str(folder), TMPDIR=str(folder), QT_QPA_PLATFORM="xcb", LANG="C.UTF-8"
    )
    environment["MESA_LOG_FILE"] = str(folder / "mesa.log")  # the tests read it
    program = "qgis.bin" if command[0] == "qgis" else command[0]
    # timeout, inside xvfb-run, leaves no X server behind.
    command = [*_VIRTUAL_DISPLAY, "timeout", str(_LONGEST_S), *command]
    _, most = resource.getrlimit(resource.RLIMIT_CORE)
    resource.setrlimit(resource.RLIMIT_CORE, (most, most))
    status = subprocess.run(command, cwd=folder, env=environment, stdout=log, stderr=log).returncode
    # Python's own report of a crash ends where Qt begins. QGIS may have changed folder.
    if status and shutil.which("gdb"):
        for core in filter(Path.is_file, [*folder.rglob("core"), *folder.rglob("core.[0-9]*")]):
            subprocess.run(["gdb", "-q", "-batch", "-ex", "bt 40", program, str(core)], stdout=log)
    return status


def new_profile(folder: Path) -> list[str]:
    """Returns the command that starts QGIS in it."""
    settings = folder / "profiles" / "default" / "QGIS" / "QGIS3.ini"
    settings.parent.mkdir(parents=True)
    settings.write_text(_PROFILE_SETTINGS)
    return ["qgis", "--nologo", "--noversioncheck", "--profiles-path", str(folder)]


def in_desktop(
    module: str,
    arguments: list[str],
    display: bool = False,
    log: IO[str] | None = None,
    **variables: str,
) -> int:
    """Calls a module's main(arguments) inside the QGIS program, with the zip installed."""
    with tempfile.TemporaryDirectory(prefix="effects3d-profile-") as name:
        folder = Path(name)
        status = folder / "status"
        job = {"zip": str(ZIP), "module": module, "arguments": arguments, "status": str(status)}
        command = [*new_profile(folder), "--code", str(ROOT / "tools" / "harness" / "run_job.py")]
        paths = os.pathsep.join(str(ROOT / part) for part in ("tools", "test"))
        exit_code = _run(
            command,
            folder,
            display,
            log,
            EFFECTS3D_JOB=json.dumps(job),
            PYTHONPATH=paths,
            **variables,
        )
        return exit_code or (int(status.read_text()) if status.exists() else 1)


def standalone(arguments: list[str], log: IO[str] | None = None) -> int:
    """Runs Python with the unpacked zip on its path."""
    with tempfile.TemporaryDirectory(prefix="effects3d-python-") as name:
        with zipfile.ZipFile(ZIP) as archive:
            archive.extractall(name)
        variables = {"PYTHONPATH": name, "QGIS_CUSTOM_CONFIG_PATH": name}
        return _run([sys.executable, *arguments], Path(name), False, log, **variables)


class Shard(NamedTuple):
    """A share of the tests, which runs in a process of its own."""

    title: str
    arguments: list[str]  # for pytest
    in_desktop: bool = False
    has_render_thread: bool = False


def shards(arguments: list[str], quick: bool) -> list[Shard]:
    """Splits the tests among the cores. The long shards come first, so that all end together."""
    tests, cores = ROOT / "test", min(os.cpu_count() or 1, _MOST_PROCESSES)
    scripts, desktop = [str(tests / "standalone")], str(tests / "desktop")
    if quick:
        scripts = [str(tests / "standalone" / f"test_{name}.py") for name in _QUICK_FILES]
    count = cores if quick else 2 * cores
    found = [
        Shard(f"standalone {n}/{count}", [*scripts, *arguments, f"--shard={n}/{count}"])
        for n in range(1, count + 1)
    ]
    if quick:
        return found
    threaded = [desktop, *arguments, "--marked=render_thread"]
    return [
        *(
            Shard(f"desktop {n}/{cores}", [desktop, *arguments, f"--shard={n}/{cores}"], True)
            for n in range(1, cores + 1)
        ),
        *found,
        Shard("desktop, with Qt3D's render thread", threaded, True, True),
    ]


def run_shard(shard: Shard) -> tuple[int, str]:
    """Returns pytest's exit status and all that it printed."""
    with tempfile.TemporaryFile("w+", errors="replace") as log:
        if shard.in_desktop:
            # In a script, the plugin switches that thread off itself.
            variables = {} if shard.has_render_thread else {"QT_XCB_NO_THREADED_OPENGL": "1"}
            status = in_desktop("pytest", shard.arguments, False, log, **variables)
        else:
            status = standalone(["-m", "pytest", *shard.arguments], log)
        log.seek(0)
        output = log.read()
    print(f"== {shard.title}: exit status {status}\n{output}", flush=True)
    return status, output


def test(arguments: list[str]) -> int:
    """Runs the tests. Mesa's and Qt3D's threads have races, so most tests do without them."""
    os.environ.update(LP_NUM_THREADS="0", MESA_DEBUG="1")
    os.environ.pop("QT_XCB_NO_THREADED_OPENGL", None)
    if "--no-qml" in arguments:  # This folder hides the module behind one that cannot load.
        os.environ["QML2_IMPORT_PATH"] = str(ROOT / "test" / "no_qml")
    for_pytest = [each for each in arguments if each not in ("--quick", "--no-qml")]
    _copy_of_data()  # once, before the threads would each make one
    with ThreadPoolExecutor(min(os.cpu_count() or 1, _MOST_PROCESSES)) as pool:
        statuses, outputs = zip(*pool.map(run_shard, shards(for_pytest, "--quick" in arguments)))
    counts: Counter[str] = Counter()
    for summary in re.findall(r"^\d+ \w+.* in [\d.]+s", "\n".join(outputs), re.MULTILINE):
        counts.update({kind: int(count) for count, kind in re.findall(r"(\d+) (\w+)", summary)})
    # A selection need not match tests in every shard. A shard that crashed counts as a failure.
    broken = sum(status not in (0, _NO_TESTS_SELECTED) for status in statuses)
    failed = max(counts["failed"] + counts["error"] + counts["errors"], broken)
    print(f"{counts['passed']} passed, {failed} failed, {counts['skipped']} skipped")
    return int(bool(failed) or 0 not in statuses)


def demo(arguments: list[str]) -> int:
    if os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY"):
        return in_desktop("harness.show_demo", [], display=True)
    picture = ROOT / "build" / "demo.png"
    picture.parent.mkdir(exist_ok=True)
    status = in_desktop("harness.show_demo", [str(picture)])
    if status == 0:
        print(picture)
    return status


def bench(arguments: list[str]) -> int:
    return in_desktop("benchmarks.run", [str(Path.cwd()), *arguments], "--on-screen" in arguments)


def docs(arguments: list[str]) -> int:
    return in_desktop("documentation.write", arguments)


if __name__ == "__main__":
    commands = {"test": test, "demo": demo, "bench": bench, "docs": docs}
    sys.exit(commands[sys.argv[1]](sys.argv[2:]))
