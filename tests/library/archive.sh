#!/usr/bin/env bash
# What libcutout.a promises to those who link it: archive.sh ARCHIVE SOURCE
set -euo pipefail
archive=$1 source=$2
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
status=0

# Fails the test if there is anything on standard input.
expect_none() {
    local found
    found=$(cat)
    if [[ -n $found ]]; then
        printf '%s:\n%s\n' "$1" "$found" >&2
        status=1
    fi
}

nm --extern-only --defined-only --format=just-symbols "$archive" >"$work/exported"
nm --undefined-only --print-file-name "$archive" >"$work/used"
objdump --syms "$archive" >"$work/symbols"
grep -qx cutout_segment "$work/exported"

expect_none "names without the prefix" < <(grep -v -e '^cutout_' -e '^$' -e ':$' "$work/exported")
expect_none "global state" < <(grep -E ' (\.t?data|\.t?bss|\*COM\*)' "$work/symbols" | grep -v -e '\.data\.rel\.ro' -e ' d  ')
expect_none "printing, exiting, or the C library's hidden state" < <(
    grep -E ' (stdout|stderr|(__)?v?printf(_chk)?|puts|putchar|perror|_?exit|abort|__assert_fail|s?rand|strtok|lgammaf?|setlocale|signal|sigaction)$' "$work/used"
)
expect_none "OpenCL calls outside engine/compute" < <(
    grep -rnE '\bcl[A-Z][A-Za-z]+\(' --include='*.[ch]' --exclude-dir=compute "$source/engine" "$source/app"
)

# Position-independent, and in need of these libraries alone.
"${CC:-cc}" -shared -o "$work/whole.so" -Wl,--no-undefined,-z,text,--whole-archive "$archive" -Wl,--no-whole-archive \
    -lOpenCL -pthread -lm
exit $status
