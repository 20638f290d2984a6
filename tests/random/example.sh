#!/bin/sh
# Runs example-random, given as the argument, on known answers and on wrong usage.
set -eu
example=$1

check() {
    [ "$1" = "$2" ] || {
        echo "got '$1', not '$2'" >&2
        exit 1
    }
}

words() {
    output=$("$example" "$@") || echo failed
    printf %s "$output" | tr '\n' ' '
}

check "$(words mt19937 5489 0 3)" "3499211612 581869302 3890346734"
check "$(words mt19937 5489 622 4)" "2227348307 4020325887 4178893912 610818241"
check "$(words mt19937 4294967295 0 1)" 419326371
check "$(words mt19937 1 7 0)" ""
check "$("$example" mt19937 5489 1 1000000 | tail -n 1)" 3135507266
check "$(words threefry2x32 0 0 2)" "$((0x6b200159)) $((0x99ba4efe))"
check "$(words philox4x64 0 3 1)" "$((0x7e68b68aec7ba23b))"
for generator in philox4x64 threefry2x32; do
    stream=$("$example" $generator 9 0 70006)
    for skip in 2 4 13 70005; do
        check "$(words $generator 9 $skip 1)" "$(echo "$stream" | sed -n "$((skip + 1))p")"
    done
done

for arguments in "mt19937 4294967296 0 1" "mt19937 1 -1 1" "mt19937 1 0 1x" "philox4x32-13 1 0 1" "lcg 1 0 1" mt19937; do
    status=0
    # shellcheck disable=SC2086 # split into words on purpose
    "$example" $arguments 2>/dev/null || status=$?
    check "$arguments: $status" "$arguments: 2"
done
