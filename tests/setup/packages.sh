#!/usr/bin/env bash
# The set-up script against stand-ins for the package tools: packages.sh SOURCE
# shellcheck disable=SC2317
set -euo pipefail
# shellcheck source=tools/setup.sh
source "$1/tools/setup.sh"

dpkg-query() { printf '%s\n' 'installed gcc c-compiler' 'installed pkgconf other (= 1), pkg-config' 'config-files cmake '; }
apt-get() { echo "apt-get $*"; }
env() { "${@:2}"; }
sudo() { echo -n "sudo " && "$@"; }
cmake() { echo "no OpenCL" && false; }

expect() {
    [[ $2 == "$1" ]] && return
    printf 'expected:\n%s\ngot:\n%s\n' "$1" "$2"
    exit 1
}

((EUID == 0)) && prefix="" || prefix="sudo "
expect "" "$(install_packages gcc pkg-config 2>&1)"
expect "Installing cmake g++
${prefix}apt-get update -qq
${prefix}apt-get install -y -qq --no-install-recommends cmake g++" "$(install_packages gcc cmake g++ 2>&1)"

is_debian() { false; }
install_packages gcc cmake
expect "no OpenCL
Install your system's counterparts of these Debian packages: gcc cmake" "$(configure /nonexistent 2>&1 || true)"
