# shellcheck shell=bash disable=SC2034
# The set-up that all the scripts named `run` share. Messages go to standard error.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
build=${CUTOUT_BUILD:-$root/build}

# By their names in Debian and Ubuntu.
build_packages=(
    gcc libc6-dev cmake ninja-build pkg-config ocl-icd-opencl-dev librandom123-dev
    libpng-dev libjpeg-dev libwebp-dev libtiff-dev libstb-dev libexif-dev liblcms2-dev libjansson-dev libxxhash-dev
    libisal-dev zlib1g-dev libsdl2-dev libsdl2-ttf-dev
)
test_packages=(libcmocka-dev pocl-opencl-icd g++ git file dpkg-dev python3 parallel xvfb xauth xdotool)

say() {
    echo "$*" >&2
}

is_debian() {
    command -v dpkg-query >/dev/null && command -v apt-get >/dev/null
}

as_root() {
    if ((EUID == 0)); then
        "$@"
    else
        sudo "$@"
    fi
}

# Prints those of the packages that are neither installed nor provided by an installed one.
missing_packages() {
    local present name
    # shellcheck disable=SC2016
    present=" $(dpkg-query -W -f '${db:Status-Status} ${Package} ${Provides}\n' | sed -n 's/^installed //p' | tr ',\n' '  ') "
    for name in "$@"; do
        [[ $present == *" $name "* ]] || echo "$name"
    done
}

lists_are_fresh=false
update_package_lists() {
    $lists_are_fresh && return
    as_root apt-get update -qq || say "Some package lists could not be updated; trying with the old ones."
    lists_are_fresh=true
}

# Elsewhere than on Debian, it only keeps the names, for configure() to give if something is missing.
needed_packages=()
install_packages() {
    local missing
    needed_packages+=("$@")
    is_debian || return 0
    mapfile -t missing < <(missing_packages "$@")
    ((${#missing[@]} > 0)) || return 0
    if ((EUID != 0)) && ! command -v sudo >/dev/null; then
        say "These packages are missing, and there is no sudo. As root, run:"
        say "apt-get update && apt-get install --no-install-recommends ${missing[*]}"
        return 1
    fi
    say "Installing ${missing[*]}"
    # Standard input and output may be a photo and its cutout.
    {
        update_package_lists
        as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends "${missing[@]}"
    } </dev/null >&2
}

# A registered driver may have no device behind it, so ask OpenCL itself before falling back on PoCL.
install_driver() {
    if is_debian && [[ -z $(missing_packages pocl-opencl-icd) ]]; then
        return
    fi
    if compgen -G '/etc/OpenCL/vendors/*.icd' >/dev/null; then
        install_packages clinfo
        [[ $(clinfo --list 2>/dev/null) != *Device* ]] || return 0
    fi
    install_packages pocl-opencl-icd
}

# install_python FOLDER REQUIREMENTS makes a virtual environment, again only when the requirements change.
install_python() {
    cmp -s "$2" "$1/requirements.txt" && return
    install_packages python3-venv
    say "Installing the Python packages in ${2#"$root"/}"
    python3 -m venv "$1"
    "$1/bin/pip" install --quiet --disable-pip-version-check --requirement "$2" >&2
    cp "$2" "$1/requirements.txt"
}

# Shows a command's output only if it fails.
quietly() {
    local output
    output=$("$@" 2>&1) && return
    say "$output"
    return 1
}

# configure FOLDER [OPTION...]
configure() {
    local folder=$1
    shift
    if [[ ! -f $folder/CMakeCache.txt ]] && command -v ninja >/dev/null; then
        set -- -G Ninja "$@"
    fi
    if pkg-config --exists 'sdl2 < 2.0.22' 2>/dev/null; then
        say "The window needs SDL 2.0.22 or newer, so cutout is built without it."
        set -- -DCUTOUT_GUI=OFF "$@"
    fi
    quietly cmake -S "$root" -B "$folder" "$@" && return
    is_debian || say "Install your system's counterparts of these Debian packages: ${needed_packages[*]}"
    return 1
}

cores() {
    getconf _NPROCESSORS_ONLN
}

# compile FOLDER [OPTION...] shows its progress on a terminal.
compile() {
    local command=(cmake --build "$1" --parallel "$(cores)" "${@:2}")
    if [[ -t 2 ]]; then
        "${command[@]}" >&2
    else
        quietly "${command[@]}"
    fi
}
