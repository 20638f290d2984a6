#!/usr/bin/env bash
# Each public header compiles alone, and twice over, as C and as C++: headers.sh INCLUDE_FOLDER
set -euo pipefail
flags=(-fsyntax-only -Wall -Wextra -Wpedantic -Werror -I "$1")
for path in "$1"/cutout/*.h; do
    header=cutout/${path##*/}
    echo "$header"
    text=$(printf '#include <%s>\n' "$header" "$header")
    "${CC:-cc}" -std=c11 "${flags[@]}" -x c - <<<"$text"
    "${CXX:-c++}" -std=c++11 "${flags[@]}" -x c++ - <<<"$text"
    [[ $header == cutout/cutout.h ]] && continue
    grep -q 'extern "C"' "$path"
    [[ $header == cutout/opencl.h ]] || grep -qF "<$header>" "$1/cutout/cutout.h"
done
