"""Runs a ./dev command against the packaged zip, in a clean profile outside the checkout."""

from __future__ import annotations

import atexit
import functools
import json
import os
import resource
import shutil
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

from release.package import ROOT, ZIP

_VIRTUAL_DISPLAY = ["xvfb-run", "--auto-servernum", "--server-args=-screen 0 2600x1200x24 -dpi 96"]
_NO_TESTS_SELECTED = 5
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
news-feed\\items\\httpsfeedqgisorg\\disabled=true
[plugin-manager]
automatically-check-for-updates=false
"""


@functools.cache
def _copy_of_data() -> str:
    """GDAL leaves statistics beside a file that it opens, and even inside a zip."""
    copy, data = tempfile.mkdtemp(prefix="effects3d-data-"), ROOT.parent / "shared" / "data"
    atexit.register(shutil.rmtree, copy)
    for file in filter(Path.is_file, data.rglob("*")):  # not their modes: they may be read-only
        target = copy / file.relative_to(data)
        target.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(file, target)
    return copy


def _run(command: list[str], folder: Path, display: bool, **variables: str) -> int:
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
    status = subprocess.run(command, cwd=folder, env=environment).returncode
    # Python's own report of a crash ends where Qt begins. QGIS may have changed folder.
    for core in folder.rglob("core*") if status and shutil.which("gdb") else ():
        subprocess.run(["gdb", "-q", "-batch", "-ex", "bt 40", program, str(core)])
    return status


def new_profile(folder: Path) -> list[str]:
    """Returns the command that starts QGIS in it."""
    settings = folder / "profiles" / "default" / "QGIS" / "QGIS3.ini"
    settings.parent.mkdir(parents=True)
    settings.write_text(_PROFILE_SETTINGS)
    return ["qgis", "--nologo", "--noversioncheck", "--profiles-path", str(folder)]


def in_desktop(module: str, arguments: list[str], display: bool = False) -> int:
    """Calls a module's main(arguments) inside the QGIS program, with the zip installed."""
    with tempfile.TemporaryDirectory(prefix="effects3d-profile-") as name:
        folder = Path(name)
        status = folder / "status"
        job = {"zip": str(ZIP), "module": module, "arguments": arguments, "status": str(status)}
        command = [*new_profile(folder), "--code", str(ROOT / "tools" / "harness" / "run_job.py")]
        paths = os.pathsep.join(str(ROOT / part) for part in ("tools", "test"))
        exit_code = _run(command, folder, display, EFFECTS3D_JOB=json.dumps(job), PYTHONPATH=paths)
        return exit_code or (int(status.read_text()) if status.exists() else 1)


def standalone(arguments: list[str]) -> int:
    """Runs Python with the unpacked zip on its path."""
    with tempfile.TemporaryDirectory(prefix="effects3d-python-") as name:
        with zipfile.ZipFile(ZIP) as archive:
            archive.extractall(name)
        variables = {"PYTHONPATH": name, "QGIS_CUSTOM_CONFIG_PATH": name}
        return _run([sys.executable, *arguments], Path(name), False, **variables)


def test(arguments: list[str]) -> int:
    """Mesa's and Qt3D's threads have races, so most tests do without; see docs/development.md."""
    os.environ.update(LP_NUM_THREADS="0", MESA_DEBUG="1")
    tests = ROOT / "test"
    statuses = [standalone(["-m", "pytest", str(tests / "standalone"), *arguments])]
    desktop = [str(tests / "desktop"), *arguments]
    os.environ.pop("QT_XCB_NO_THREADED_OPENGL", None)
    statuses.append(in_desktop("pytest", [*desktop, "-m", "render_thread"]))
    os.environ["QT_XCB_NO_THREADED_OPENGL"] = "1"  # in a script, the plugin sees to this itself
    statuses.append(in_desktop("pytest", desktop))
    if arguments and 0 in statuses:  # A selection need not match tests in every run.
        statuses = [status for status in statuses if status != _NO_TESTS_SELECTED]
    return int(any(statuses))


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
