#!/usr/bin/env bash
# The set-up script against stand-ins for the package tools: packages.sh SOURCE
# shellcheck disable=SC2317
set -euo pipefail
# shellcheck source=tools/setup.sh
source "$1/tools/setup.sh"

dpkg-query() { printf '%s\n' 'installed gcc c-compiler' 'installed pkgconf other (= 1), pkg-config' 'config-files cmake '; }
apt-get() { echo "apt-get $*" && cat; }
env() { "${@:2}"; }
sudo() { echo -n "sudo " && "$@"; }
pkg-config() { false; }
cmake() { echo "no OpenCL" && false; }

expect() {
    [[ $2 == "$1" ]] && return
    printf 'expected:\n%s\ngot:\n%s\n' "$1" "$2"
    exit 1
}

installs_only_what_is_missing() {
    local prefix=""
    ((EUID == 0)) || prefix="sudo "
    expect "" "$(install_packages gcc pkg-config 2>&1)"
    expect "Installing cmake g++
${prefix}apt-get update -qq
${prefix}apt-get install -y --no-install-recommends cmake g++
Installing git
${prefix}apt-get install -y --no-install-recommends git" "$({ install_packages gcc cmake g++ && install_packages git; } 2>&1)"
}

leaves_standard_input_and_output_alone() {
    expect "a photo" "$(echo "a photo" | { install_packages cmake 2>/dev/null && cat; })"
}

names_the_packages_on_other_systems() {
    is_debian() { false; }
    install_packages gcc cmake
    expect "no OpenCL
Install your system's counterparts of these Debian packages: gcc cmake" "$(configure /nonexistent 2>&1 || true)"
}

leaves_out_the_window_if_sdl_is_too_old() {
    pkg-config() { true; }
    cmake() { [[ $* == *-DCUTOUT_GUI=OFF* ]]; }
    expect "The window needs SDL 2.0.22 or newer, so cutout is built without it." "$(configure /nonexistent 2>&1)"
}

(installs_only_what_is_missing)
(leaves_standard_input_and_output_alone)
(names_the_packages_on_other_systems)
(leaves_out_the_window_if_sdl_is_too_old)
