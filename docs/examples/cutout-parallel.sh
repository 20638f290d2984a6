#!/usr/bin/env bash
# A batch as shards under GNU parallel. Run it again to finish what was cut short:
#     cutout-parallel.sh 3 cutouts photos [OPTION...]
# For other machines that see the same files: PARALLEL='--sshlogin 1/one,1/two,1/three --workdir .'
set -uo pipefail

shards=${1:?the number of shards} results=${2:?the folder for the results} cutout=${CUTOUT:-cutout}
shift 2

# parallel hands its command to a shell, so the arguments are quoted for one.
command=$(printf '%q ' "$cutout" batch "$@" -o "$results" --resume)
seq 0 $((shards - 1)) |
    parallel --line-buffer "$command --shard {}/$shards --report $(printf %q "$results")/report-{}.jsonl"
"$cutout" report "$results"/report-*.jsonl
