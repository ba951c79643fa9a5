# shellcheck shell=bash
# What the scripts share. They source it from the repository's root.

# Debian's compilers and CMake are too old, so GCC 16 and CMake 4.4 must be there already.
# shellcheck disable=SC2034
BUILD_PACKAGES=(binutils libc6-dev make pkg-config libyaml-dev libpng-dev libjpeg-dev libexif-dev
    libisal-dev libtiff-dev libavformat-dev libavcodec-dev libswscale-dev opencl-c-headers)

# shellcheck disable=SC2034
TEST_PACKAGES=(check pocl-opencl-icd ocl-icd-opencl-dev oclgrind openmpi-bin graphviz)

as_root() {
    if ((EUID == 0)); then "$@"; else sudo "$@"; fi
}

# A name without an architecture means this machine's.
is_installed() {
    local name=$1
    [[ $name == *:* ]] || name=$1:$(dpkg --print-architecture)
    [[ $(dpkg-query -W -f '${db:Status-Status} ' "$name" "${1%%:*}:all" 2>/dev/null) =~ (^| )installed ]]
}

# ensure_packages NAME... installs those that are missing, or without apt lists them.
ensure_packages() {
    if ! command -v apt-get >/dev/null; then
        echo "This needs your system's equivalents of these Debian packages: $*"
        return
    fi
    local package missing=()
    for package in "$@"; do
        is_installed "$package" || missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    echo "Installing ${missing[*]}"
    as_root apt-get -qq update
    as_root env DEBIAN_FRONTEND=noninteractive \
        apt-get -qq install --no-install-recommends "${missing[@]}" >/dev/null
}

# ensure_venv FOLDER REQUIREMENT... makes a Python environment that has them.
ensure_venv() {
    local folder=$1
    shift
    [[ -f $folder/installed && $(<"$folder/installed") == "$*" ]] && return
    ensure_packages python3-venv
    echo "Installing $* into $folder"
    python3 -m venv "$folder"
    "$folder/bin/pip" install --quiet --disable-pip-version-check "$@"
    echo "$*" >"$folder/installed"
}

# For a build that is only made to be run here.
avx512_option() {
    if grep -qw avx512vbmi /proc/cpuinfo; then echo -DVXLITE_AVX512=ON; else echo -DVXLITE_AVX512=OFF; fi
}

# configure_and_build FOLDER [CMAKE_ARGUMENT...]
configure_and_build() {
    local folder=$1
    shift
    mkdir -p "$folder"
    echo "Building in $folder"
    if ! { cmake -S . -B "$folder" "$@" && cmake --build "$folder" --parallel "$(nproc)"; } \
        >"$folder/build.log" 2>&1; then
        cat "$folder/build.log" >&2
        return 1
    fi
    sed -n 's/^-- vxlite: //p' "$folder/build.log"
}

# ensure_motorcycle FOLDER unpacks the Middlebury Motorcycle pair from Debian's package, which it
# does not install.
ensure_motorcycle() (
    pair=$(realpath -m "$1")
    [[ -d $pair ]] && return
    if ! command -v apt-get >/dev/null; then
        echo "The sample pair comes from a Debian package, so give images of your own: see --help." >&2
        return 1
    fi
    echo "Fetching the Middlebury Motorcycle pair from the package python3-skimage."
    work=$(mktemp -d "$pair.XXXXXX")
    trap 'rm -rf "$work"' EXIT
    cd "$work" || return
    if ! apt-get -qq download python3-skimage 2>/dev/null; then
        # The system's package lists are missing or stale. Private ones need no root.
        private=(-o "Dir::State::Lists=$work/lists" -o "Dir::Cache=$work/cache")
        mkdir -p lists/partial cache/archives/partial
        apt-get -qq "${private[@]}" update
        apt-get -qq "${private[@]}" download python3-skimage
    fi
    mkdir pair
    dpkg-deb --fsys-tarfile python3-skimage_*.deb |
        tar -x -C pair --wildcards --transform 's|.*/||' '*/motorcycle_left.png' '*/motorcycle_right.png'
    mv -T pair "$pair"
)
