#!/usr/bin/env bash
# Runs the main job from outside the checkout: outside.sh deb|pkg-config|find-package|fetch-content SOURCE BUILD
set -euo pipefail
way=$1 source=$2 build=$3
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

install_and_move() {
    cmake --install "$build" --prefix "$work/first" >/dev/null
    mv first moved
    if grep -rlF -e "$work/first" -e "$source" --include='*.cmake' --include='*.pc' moved; then
        echo "these installed files hold absolute paths" >&2
        return 1
    fi
}

build_and_run_project() {
    cp -r "$source/tests/library/outside" project
    cmake -S project -B built "$@"
    cmake --build built --parallel 2
    built/outside
}

try_deb() {
    cpack --config "$build/CPackConfig.cmake" -B packages
    local package=(packages/cutout_*.deb) depends file
    depends=$(dpkg-deb --field "${package[0]}" Depends)
    echo "Depends: $depends"
    [[ $depends == *libpng* && $depends == *libopencl* && $depends == *opencl-icd* ]]
    echo "Source: cutout" >control
    dpkg-checkbuilddeps -I -d "$depends" control

    # An install into a root of its own, which leaves this machine alone.
    mkdir -p root/var/lib/dpkg
    PATH=$PATH:/usr/sbin:/sbin dpkg --root="$work/root" --log=/dev/null --force-not-root --force-depends \
        --install "${package[0]}" 2>/dev/null
    for file in include/cutout/cutout.h share/man/man1/cutout.1 share/bash-completion/completions/cutout \
        share/doc/cutout/NOTICES.md; do
        ls "root/usr/$file"
    done
    if [[ -x $build/cutout-gui ]]; then
        ls root/usr/bin/cutout-gui root/usr/share/{applications/cutout.desktop,icons/hicolor/scalable/apps/cutout.svg}
    fi
    cp "$source/assets/sample.png" .
    root/usr/bin/cutout segment sample.png
    file sample.cutout.png | grep '600 x 400, 8-bit/color RGBA'
}

try_pkg_config() {
    install_and_move
    cp "$source/engine/examples/segment.c" .
    local flags
    read -ra flags < <(pkg-config --cflags --libs "$(find "$work/moved" -name cutout.pc)")
    "${CC:-cc}" segment.c "${flags[@]}" -o segment
    ./segment
}

try_find_package() {
    install_and_move
    build_and_run_project -DCMAKE_PREFIX_PATH="$work/moved"
}

# The repository is made from the source archive, which tests that too. Without pkg-config no codec can be found.
try_fetch_content() {
    cpack --config "$build/CPackSourceConfig.cmake" -B packages
    mkdir repository
    tar -xf packages/cutout-*.tar.gz -C repository --strip-components=1
    [[ ! -e repository/build && ! -e repository/.git ]]
    git -C repository init --quiet --initial-branch=main
    git -C repository add --all
    git -C repository -c user.name=test -c user.email=test@localhost -c commit.gpgsign=false commit --quiet -m Import
    build_and_run_project -DCUTOUT_URL="file://$work/repository" -DCMAKE_DISABLE_FIND_PACKAGE_PkgConfig=ON \
        --no-warn-unused-cli
    ! grep -E -i '^[^#/]*(SDL2|libpng|libjpeg)' built/CMakeCache.txt
}

"try_${way//-/_}"
