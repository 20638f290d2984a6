#!/usr/bin/env bash
# Runs the main job from outside the checkout, in the way of one of the try_ functions: outside.sh WAY SOURCE BUILD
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

unpack_source_archive() {
    cpack --config "$build/CPackSourceConfig.cmake" -B packages
    mkdir unpacked
    tar -xf packages/cutout-*.tar.gz -C unpacked --strip-components=1
    [[ ! -e unpacked/build && ! -e unpacked/.git ]]
}

build_and_run_project() {
    cp -r "$source/tests/library/outside" project
    cmake -S project -B built "$@"
    cmake --build built --parallel 2
    built/outside
}

# cut_out_sample PROGRAM
cut_out_sample() {
    cp "$source/assets/sample.png" .
    "$1" segment sample.png
    file sample.cutout.png | grep '600 x 400, 8-bit/color RGBA'
}

# expect_not_found PATTERN: the project in built/ has looked for no such library.
expect_not_found() {
    ! grep -E -i "^[^#/=]*($1)" built/CMakeCache.txt
}

try_deb() {
    cpack --config "$build/CPackConfig.cmake" -B packages
    local package=(packages/cutout_*.deb) depends
    depends=$(dpkg-deb --field "${package[0]}" Depends)
    echo "Depends: $depends"
    [[ $depends == *libpng* && $depends == *libopencl* && $depends == *opencl-icd* ]]
    echo "Source: cutout" >control
    dpkg-checkbuilddeps -I -d "$depends" control

    # An install into a root of its own, which leaves this machine alone.
    mkdir -p root/var/lib/dpkg
    PATH=$PATH:/usr/sbin:/sbin dpkg --root="$work/root" --log=/dev/null --force-not-root --force-depends \
        --path-include='*' --install "${package[0]}" 2>/dev/null
    ls root/usr/include/cutout/cutout.h root/usr/share/{man/man1/cutout.1.gz,doc/cutout/{NOTICES.md,copyright}} \
        root/usr/share/{bash-completion/completions/cutout,zsh/vendor-completions/_cutout}
    if [[ -x $build/cutout-gui ]]; then
        ls root/usr/bin/cutout-gui root/usr/share/{applications/cutout.desktop,icons/hicolor/scalable/apps/cutout.svg}
    fi
    cut_out_sample root/usr/bin/cutout
}

try_pkg_config() {
    install_and_move
    local flags example=moved/share/doc/cutout/examples/segment.c
    read -ra flags < <(pkg-config --cflags --libs "$(find "$work/moved" -name cutout.pc)")
    "${CC:-cc}" "$example" "${flags[@]}" -o segment
    ./segment

    # Again with all of it, main() too, in a shared library.
    "${CC:-cc}" -shared -fPIC "$example" "${flags[@]}" -o segment.so
    "${CC:-cc}" "$work/segment.so" -o shared
    ./shared
}

try_find_package() {
    install_and_move
    build_and_run_project -DCMAKE_PREFIX_PATH="$work/moved"
}

# Without pkg-config no codec can be found.
try_fetch_content() {
    unpack_source_archive
    git -C unpacked init --quiet --initial-branch=main
    git -C unpacked add --all
    git -C unpacked -c user.name=test -c user.email=test@localhost -c commit.gpgsign=false commit --quiet -m Import
    build_and_run_project -DCUTOUT_URL="file://$work/unpacked" -DCMAKE_DISABLE_FIND_PACKAGE_PkgConfig=ON \
        --no-warn-unused-cli
    expect_not_found 'SDL2|libpng|libjpeg'
}

# Without the window, from a path with a space, and unoptimised, which is quicker to build.
try_source_archive() {
    unpack_source_archive
    mv unpacked 'the source'
    cmake -S 'the source' -B built -DCUTOUT_GUI=OFF -DCUTOUT_TESTS=OFF -DCMAKE_BUILD_TYPE=None
    cmake --build built --parallel 2
    expect_not_found 'SDL2|X11'
    cmake --install built --prefix installed >/dev/null
    cut_out_sample installed/bin/cutout
    [[ $(installed/bin/cutout gui 2>&1) == *"built without its window"* ]]
}

"try_${way//-/_}"
