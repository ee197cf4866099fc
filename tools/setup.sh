# Installs what ./dev needs. Every step does nothing when its work is already done.

TOOLS=${XDG_CACHE_HOME:-$HOME/.cache}/effects3d/tools
PEER=${TOOLS%/*}/peer
CHROOT=/var/cache/effects3d/qgis-3.44
# These two folders are in that chroot.
QT6_DEBIAN=/opt/effects3d-qt6-debian
QT6_WHEELS=/opt/effects3d-qt6
QGIS_PACKAGES=(
    qgis python3-qgis qgis-providers qml-module-qt3d python3-pyqt5.qtquick python3-opengl
    python3-pyproj python3-numpy gdal-bin xvfb xauth xdotool libgl1-mesa-dri libglx-mesa0
    libegl-mesa0 fonts-dejavu-core fonts-open-sans python3-pytest python3-hypothesis
    ffmpeg poppler-utils git glslang-tools qml-module-qtquick2
)
APT_INSTALL=(env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends)

as_root() {
    if [ "$(id -u)" = 0 ]; then "$@"; else sudo "$@"; fi
}

# `installed ROOT PACKAGE...` succeeds if the system at ROOT has all the packages.
installed() {
    local root=$1
    shift
    [ "$(dpkg-query --admindir="$root/var/lib/dpkg" -W -f '${db:Status-Status}\n' "$@" 2>/dev/null |
        grep -cx installed)" -ge $# ]
}

apt_install() {
    as_root apt-get update -qq >&2
    as_root "${APT_INSTALL[@]}" "$@" >&2
}

debian_mirror() {
    as_root apt-get update -qq >&2
    apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' 'Identifier: Packages' | sed -n 1p
}

set_up_tools() {
    cmp -s tools/requirements.txt "$TOOLS/requirements.txt" && return
    installed / python3-venv || apt_install python3-venv
    /usr/bin/python3 -m venv --clear "$TOOLS"
    "$TOOLS/bin/pip" install --quiet -r tools/requirements.txt >&2
    cp tools/requirements.txt "$TOOLS/requirements.txt"
}

chroot_install() {
    installed "$CHROOT" "$@" ||
        as_root chroot "$CHROOT" sh -c \
            "apt-get update -qq && ${APT_INSTALL[*]} -t trixie-backports $*" >&2
}

set_up_qgis() {
    if [ "$1" = 3.44 ]; then
        set_up_chroot
    elif ! installed / "${QGIS_PACKAGES[@]}" ||
        dpkg --compare-versions "$(dpkg-query -W -f '${Version}' qgis)" lt 3.40; then
        local release=()
        # Debian 12's own QGIS is too old, and its Mesa is three times slower than the backport.
        if grep -qx VERSION_CODENAME=bookworm /etc/os-release; then
            release=(-t bookworm-backports)
            grep -rqs '^[^#]*bookworm-backports' /etc/apt/sources.list /etc/apt/sources.list.d ||
                echo "deb $(debian_mirror) bookworm-backports main" |
                as_root tee /etc/apt/sources.list.d/effects3d-backports.list >/dev/null
        fi
        apt_install "${release[@]}" "${QGIS_PACKAGES[@]}"
    fi
}

# QGIS 3.44 lives in a Debian 13 chroot, so that it never replaces the system's QGIS.
set_up_chroot() {
    if installed "$CHROOT" qgis; then
        chroot_install "${QGIS_PACKAGES[@]}"
        return
    fi
    apt_install mmdebstrap debian-archive-keyring
    local mirror
    mirror=$(debian_mirror)
    as_root rm -rf --one-file-system "$CHROOT"
    as_root mkdir -p "$CHROOT"
    as_root mmdebstrap --variant=apt --include=ca-certificates \
        --customize-hook="chroot \"\$1\" ${APT_INSTALL[*]} -t trixie-backports ${QGIS_PACKAGES[*]}" \
        trixie "$CHROOT" "deb $mirror trixie main" "deb $mirror trixie-backports main" >&2
}

# Qt 6 goes into the chroot too, because Debian 12 has too old a version and C library.
set_up_qt6() {
    set_up_chroot
    chroot_install libxcb-cursor0 python3-pyqt6 python3-pyqt6.qtqml python3-pyqt6.qtsvg \
        qt6-qpa-plugins qml6-module-qtqml qml6-module-qtquick \
        qml6-module-qt3d-core qml6-module-qt3d-render qml6-module-qt3d-logic
    # Debian has no Python bindings for Qt3D, with which the stand-in builds its frame graph.
    install_wheels "$QT6_DEBIAN" PyQt6-3D==6.8.0
    # A newer Qt, without Qt3D's QML module, takes the place of the one in QGIS for macOS.
    install_wheels "$QT6_WHEELS" PyQt6==6.11.0 PyQt6-sip==13.13.2 PyQt6-Qt6==6.11.2 \
        PyQt6-3D==6.11.0 PyQt6-3D-Qt6==6.11.2
    as_root rm -rf "$CHROOT$QT6_WHEELS/PyQt6/Qt6/qml/Qt3D"
}

# `install_wheels FOLDER REQUIREMENT...` fills a folder of the chroot, for the Python there.
install_wheels() {
    local folder=$CHROOT$1 unpacked glibc platforms=()
    shift
    [ "$(cat "$folder/wheels.txt" 2>/dev/null)" != "$*" ] || return 0
    for glibc in 2014 _2_28 _2_34 _2_39; do
        platforms+=(--platform "manylinux${glibc}_$(uname -m)")
    done
    unpacked=$(mktemp -d)
    "$TOOLS/bin/pip" install --quiet --no-deps --target "$unpacked" --python-version 3.13 \
        --only-binary :all: "${platforms[@]}" "$@" >&2
    echo "$*" >"$unpacked/wheels.txt"
    chmod -R a+rX "$unpacked"
    as_root rm -rf "$folder"
    as_root mv "$unpacked" "$folder"
}

set_up_linguist() {
    installed / qttools5-dev-tools || apt_install qttools5-dev-tools
}

set_up_python_peers() {
    local folder=$PEER/python wanted=tools/benchmarks/peers.txt
    export EFFECTS3D_PEER_PYTHON=$folder/bin/python
    cmp -s $wanted "$folder/installed.txt" && return
    /usr/bin/python3 -m venv --clear "$folder"
    "$folder/bin/pip" install --quiet -r $wanted >&2
    cp $wanted "$folder/installed.txt"
}

# Installs the peers. CesiumJS's browser goes beside that QGIS, so that both draw with one Mesa.
set_up_peer() {
    if [ "$1" = 3.44 ]; then
        chroot_install chromium splat grass-core
    else
        installed / chromium splat grass-core || apt_install chromium splat grass-core
    fi
    set_up_python_peers
    export EFFECTS3D_CESIUM=$PEER/node_modules/cesium/Build/Cesium
    cmp -s tools/benchmarks/cesium_page/package.json "$PEER/installed.json" && return
    command -v npm >/dev/null || apt_install npm
    install -D tools/benchmarks/cesium_page/package.json "$PEER/package.json"
    npm install --prefix "$PEER" --silent --ignore-scripts --no-audit >&2
    cp "$PEER/package.json" "$PEER/installed.json"
}

# `with_qgis VERSION COMMAND...` runs the command where that version of QGIS is installed.
with_qgis() {
    local version=$1
    shift
    if [ "$version" = 3.40 ]; then
        "$@"
        return
    fi
    local name passed_on=()
    for name in "${!EFFECTS3D_@}" "${!QML2_IMPORT_@}"; do
        passed_on+=("$name=${!name}")
    done
    # The mounts exist only inside this command's own namespace.
    as_root env DISPLAY="${DISPLAY:-}" XAUTHORITY="${XAUTHORITY:-}" HOME=/tmp \
        "${passed_on[@]}" unshare --mount bash -ec '
        root=$1 user=$2 here=$PWD
        shift 2
        for folder in /dev /proc /tmp "$here" "${here%/*}/shared" "$EFFECTS3D_CESIUM"; do
            if [ -d "$folder" ]; then
                mkdir -p "$root$folder"
                mount --rbind "$folder" "$root$folder"
            fi
        done
        exec chroot --userspec="$user" "$root" env -C "$here" LANG=C.UTF-8 "$@"
    ' - "$CHROOT" "$(id -u):$(id -g)" "$@"
}
