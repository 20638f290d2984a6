#!/usr/bin/env bash
# A batch as a Slurm job array. Submit it again, whole or in part, to finish what was cut short:
#     sbatch --array=0-7 --cpus-per-task=16 --gpus=1 cutout.slurm 8 cutouts photos [OPTION...]
#SBATCH --job-name=cutout
#SBATCH --requeue
#SBATCH --open-mode=append
set -euo pipefail

# Not SLURM_ARRAY_TASK_COUNT, which is 1 when one task is submitted again.
shards=${1:?the number of shards} results=${2:?the folder for the results}
shard=${SLURM_ARRAY_TASK_ID:?submit with --array}
shift 2

# PoCL would start a thread for every core of the node.
export POCL_MAX_PTHREAD_COUNT=${SLURM_CPUS_ON_NODE:?}
exec "${CUTOUT:-cutout}" batch "$@" -o "$results" --shard "$shard/$shards" --resume \
    --report "$results/report-$shard.jsonl"
