#!/usr/bin/env bash
# Runs standalone tests on the oldest Python and numpy of a supported QGIS: those of 3.40 on macOS.
#
# usage: tools/old_python.sh [pytest arguments]
#
# Python and numpy are the real old versions. QGIS, Qt, GDAL and GEOS are the system's. The system's
# bindings of QGIS and PyQt call only functions that Python 3.9 has too, so they are linked in
# unchanged. The bindings of sip and GDAL depend on the version of Python or numpy, and are compiled.
set -euo pipefail
cd "$(dirname "$(readlink -f "$0")")/.."
. tools/setup.sh

OLD=${TOOLS%/*}/python-3.9
PACKAGES=(numpy==1.20.1 pyproj==3.4.1 PyQt5-sip==12.11.1 pytest==8.4.2 hypothesis==6.141.1)
SYSTEM_PACKAGES=/usr/lib/python3/dist-packages

old_pip() {
    CC=gcc CXX=g++ "$OLD/bin/python" -m pip install --quiet "$@" >&2
}

link_system_bindings() {
    local site=$OLD/lib/python3.9/site-packages module
    cp -rsn "$SYSTEM_PACKAGES/qgis" "$SYSTEM_PACKAGES/PyQt5" "$site"
    for module in "$site"/qgis/*.cpython-*.so; do
        mv "$module" "${module%.cpython-*}.so"
    done
}

# Only the headers of libgdal-dev are needed, so it is unpacked without its many dependencies.
build_gdal_bindings() {
    local unpacked=$OLD/gdal version
    mkdir "$unpacked"
    version=$(dpkg-query -W -f '${Version}' python3-gdal)
    (cd "$unpacked" && apt-get download -qq "libgdal-dev=$version" && dpkg -x ./*.deb .)
    ln -s /usr/lib/*/libgdal.so.?? "$unpacked/libgdal.so"
    export CFLAGS="-O0 -g0 -I$unpacked/usr/include/gdal" LDFLAGS=-L$unpacked
    PATH=$unpacked/usr/bin:$PATH CXXFLAGS=$CFLAGS old_pip --no-build-isolation "GDAL==${version%%[+-]*}"
}

set_up_old_python() {
    [ "$(cat "$OLD/installed" 2>/dev/null)" != "${PACKAGES[*]}" ] || return 0
    command -v micromamba >/dev/null || {
        echo "Install micromamba, which fetches Python 3.9 from conda-forge." >&2
        exit 2
    }
    installed / g++ || apt_install g++
    rm -rf "$OLD"
    micromamba create --quiet --yes --prefix "$OLD" --channel conda-forge python=3.9 pip >&2
    old_pip "${PACKAGES[@]}"
    link_system_bindings
    (build_gdal_bindings)
    echo "${PACKAGES[*]}" >"$OLD/installed"
}

set_up_tools
set_up_qgis 3.40
set_up_old_python
"$TOOLS/bin/python" tools/release/package.py >/dev/null
# QGIS would otherwise look for its providers beside this Python.
export QGIS_PREFIX_PATH=/usr
LP_NUM_THREADS=0 PYTHONDONTWRITEBYTECODE=1 PYTHONPATH=tools "$OLD/bin/python" -c '
import sys, launch
sys.exit(launch.standalone(["-m", "pytest", str(launch.ROOT / "test/standalone"), *sys.argv[1:]]))
' "$@"
