"""A film comes out with any ffmpeg, or with none.

Windows and macOS are not run: made-up folders and wrapped programs stand in for them.
"""

import json
import shutil
import subprocess
from pathlib import Path

import pytest
from qgis.core import QgsFeedback, QgsProcessingException, QgsProject, QgsSettings
from qgis.PyQt.QtGui import QColor, QImage

from effects3d.plugin.export import avi, ffmpeg
from effects3d.plugin.export.films import find_film_writer
from support import VIEW, Log, film_frames, point, run, vector

FFMPEG, FFPROBE = shutil.which("ffmpeg"), shutil.which("ffprobe")
COLORS = [(200, 30, 30), (30, 200, 30), (30, 30, 200)]
SETTING = f"Processing/Configuration/{ffmpeg.FFMPEG_SETTING}"


@pytest.fixture
def no_ffmpeg(tmp_path, monkeypatch):
    monkeypatch.setattr(ffmpeg, "usual_places", lambda platform, environment: [])
    monkeypatch.setenv("PATH", str(tmp_path))


def frames(size):
    for color in COLORS:
        image = QImage(*size, QImage.Format.Format_RGB32)
        image.fill(QColor(*color))
        yield image


def film(path, log=None):
    QgsProject.instance().addMapLayer(vector(point()))
    look = {"EYE": "; ".join(map(str, VIEW.eye)), "TARGET": "; ".join(map(str, VIEW.target))}
    inputs = {**look, "WIDTH": 64, "HEIGHT": 48, "DURATION": 1, "FPS": 2, "OUTPUT": str(path)}
    return Path(run("rendervideo", log, **inputs)["OUTPUT"])


def probed(path):
    command = [FFPROBE, "-v", "error", "-show_streams", "-count_frames", "-of", "json", path]
    done = subprocess.run(command, capture_output=True, check=True)
    assert not done.stderr
    (stream,) = json.loads(done.stdout)["streams"]
    return stream


def install(path, lacking=""):
    """Makes a program that is the real ffmpeg, but fails on arguments that match `lacking`."""
    path.parent.mkdir(parents=True, exist_ok=True)
    refusal = f'case "$*" in {lacking}) exit 1; esac\n' if lacking else ""
    path.write_text(f'#!/bin/sh\n{refusal}exec {FFMPEG} "$@"\n')
    path.chmod(0o755)
    return path


def install_as_osgeo4w(folder):
    """OSGeo4W builds it with no outside library, so it has no x264, libvpx or PNG."""
    return install(folder / "ffmpeg", lacking='*"-c:v lib"*|*.png*')


@pytest.mark.parametrize("size", [(64, 48), (101, 75)])
def test_an_avi_has_its_frames_size_and_rate(tmp_path, size):
    path = tmp_path / "a.avi"
    assert avi.write_avi(frames(size), path, size, 29.97) == 1
    stream = probed(path)
    assert (stream["codec_name"], stream["width"], stream["height"]) == ("mjpeg", *size)
    assert (stream["nb_frames"], stream["nb_read_frames"]) == ("3", "3")
    assert (stream["avg_frame_rate"], stream["pix_fmt"]) == ("2997/100", "yuvj420p")
    assert abs(film_frames(path, size)[:, 20, 20] - COLORS).max() < 5
    assert int.from_bytes(path.read_bytes()[4:8], "little") == path.stat().st_size - 8


def test_an_avi_goes_on_in_further_files_which_a_shorter_film_replaces(tmp_path, monkeypatch):
    log = Log()
    with monkeypatch.context() as patch:
        patch.setattr(avi, "_MOST_BYTES", 100)
        film(tmp_path / "a.avi", log)
    assert "a.part2.avi" in log.warnings[0]
    assert [probed(path)["nb_read_frames"] for path in tmp_path.iterdir()] == ["1", "1"]
    film(tmp_path / "a.avi")
    assert [probed(path)["nb_read_frames"] for path in tmp_path.iterdir()] == ["2"]


@pytest.mark.usefixtures("no_ffmpeg")
def test_without_ffmpeg_the_film_is_an_avi_that_replaces_nothing(tmp_path):
    (tmp_path / "北 a.avi").write_text("mine")
    log = Log()
    path = film(tmp_path / "北 a.mp4", log)
    assert path == tmp_path / "北 a_2.avi"
    assert probed(path)["nb_read_frames"] == "2"
    assert "To get .mp4, install ffmpeg" in log.warnings[0]
    assert (tmp_path / "北 a.avi").read_text() == "mine"


@pytest.mark.parametrize(("suffix", "codec"), [(".mp4", "mpeg4"), (".gif", "gif"), (".webm", None)])
def test_an_ffmpeg_without_outside_libraries_uses_what_it_has(tmp_path, monkeypatch, suffix, codec):
    install_as_osgeo4w(tmp_path / "bin")
    with monkeypatch.context() as patch:
        patch.setenv("PATH", str(tmp_path / "bin"))
        writer = find_film_writer(suffix, (101, 75), 29.97, QgsFeedback())
    assert (writer is None) == (codec is None)
    if writer:
        path = tmp_path / "out" / f"a{suffix}"
        path.parent.mkdir()
        writer.write(frames((101, 75)), path, QgsFeedback())
        assert (probed(path)["codec_name"], probed(path)["width"]) == (codec, 101)
        assert abs(film_frames(path, (101, 75))[:, 20, 20] - COLORS).max() < 8
        assert list(path.parent.iterdir()) == [path]


@pytest.mark.usefixtures("no_ffmpeg")
def test_a_full_ffmpeg_elsewhere_beats_a_poor_one_on_the_path(tmp_path, monkeypatch):
    install_as_osgeo4w(tmp_path)
    log = Log()
    assert probed(film(tmp_path / "a.mp4", log))["codec_name"] == "mpeg4"
    assert "browsers" in log.warnings[0]
    full = install(tmp_path / "Program Files 北" / "ffmpeg")
    monkeypatch.setattr(ffmpeg, "usual_places", lambda *_: [tmp_path / "missing", full])
    assert probed(film(tmp_path / "a.mp4"))["codec_name"] == "h264"


@pytest.mark.parametrize(
    ("variable", "folder"),
    [
        ("LOCALAPPDATA", "Microsoft/WinGet/Links"),
        ("LOCALAPPDATA", "Microsoft/WinGet/Packages/Gyan.FFmpeg_Source/ffmpeg-7.1-full_build/bin"),
        ("PROGRAMDATA", "chocolatey/bin"),
        ("USERPROFILE", "scoop/shims"),
        ("OSGEO4W_ROOT", "bin"),
        ("SYSTEMDRIVE", "ffmpeg/bin"),
    ],
)
def test_ffmpeg_is_found_in_made_up_windows_folders(tmp_path, variable, folder):
    root = tmp_path / "Jörg [北]"
    program = install(root / folder / "ffmpeg.exe")
    assert ffmpeg.usual_places("win32", {variable: str(root)}) == [program]


@pytest.mark.usefixtures("no_ffmpeg")
def test_the_setting_points_to_an_ffmpeg(tmp_path):
    program = tmp_path / "my tools" / "encoder"
    QgsSettings().setValue(SETTING, str(program))
    try:
        with pytest.raises(QgsProcessingException, match="encoder” is not a program"):
            film(tmp_path / "a.mp4")
        install(program)
        assert probed(film(tmp_path / "a.mp4"))["codec_name"] == "h264"
    finally:
        QgsSettings().remove(SETTING)


@pytest.mark.parametrize("name", ["a.mp4", "a.avi", "a.png"])
def test_a_film_is_never_made_in_a_private_folder(tmp_path, monkeypatch, name):
    """On Windows, a file keeps the rights of the folder that it was made in."""
    rename, modes = Path.replace, set()

    def noting(source, target):
        modes.add(source.parent.stat().st_mode)
        return rename(source, target)

    monkeypatch.setattr(Path, "replace", noting)
    (tmp_path / "out").mkdir()
    film(tmp_path / "out" / name)
    assert modes == {(tmp_path / "out").stat().st_mode}


def test_a_film_whose_older_file_is_open_gets_another_name(tmp_path, monkeypatch):
    old, rename, log = tmp_path / "a.mp4", Path.replace, Log()
    old.write_text("older")

    def as_on_windows(source, target):
        if old in (source, target):
            raise PermissionError
        return rename(source, target)

    monkeypatch.setattr(Path, "replace", as_on_windows)
    assert film(old, log) == tmp_path / "a_2.mp4"
    assert probed(tmp_path / "a_2.mp4")["nb_read_frames"] == "2"
    assert old.read_text() == "older"
    assert "is open" in log.warnings[0]
