#!/usr/bin/env bash
# Runs docs/examples/cutout.slurm on a private one-node cluster, which has only a loopback network: three shards, one
# killed and submitted again, must give the bytes of a single run. Needs root, slurm-wlm, munge and iproute2.
set -euo pipefail
if [[ ${1:-} != --inside ]]; then
    exec unshare --net --uts --pid --fork --kill-child --mount-proc "$0" --inside
fi
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT # the daemons end with this shell, whose process namespace they are in
cd "$work"
export CUTOUT=${CUTOUT_BUILD:-$root/build}/cutout SLURM_CONF=$work/slurm.conf

start_cluster() {
    ip link set lo up
    ip address add 127.0.0.2/8 dev lo # with 127.0.0.1 alone, getaddrinfo() takes IPv4 to be absent
    hostname localhost
    mkdir state spool
    cat >slurm.conf <<END
ClusterName=cutout
SlurmctldHost=localhost(127.0.0.1)
AuthInfo=socket=$work/munge.socket
StateSaveLocation=$work/state
SlurmdSpoolDir=$work/spool
SlurmctldPidFile=$work/slurmctld.pid
SlurmdPidFile=$work/slurmd.pid
ProctrackType=proctrack/linuxproc
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SlurmdParameters=config_overrides
NodeName=localhost NodeAddr=127.0.0.1 CPUs=3
PartitionName=all Nodes=localhost Default=YES
END
    mungekey --create --keyfile=munge.key
    munged --foreground --force --key-file="$work/munge.key" --socket="$work/munge.socket" \
        --pid-file="$work/munge.pid" --seed-file="$work/munge.seed" 2>munge.log &
    await test -S munge.socket
    slurmctld -D 2>slurmctld.log &
    slurmd -D 2>slurmd.log &
    await node_is_idle
}

# await COMMAND... tries for two minutes.
await() {
    local deadline=$((SECONDS + 120))
    until "$@"; do
        if ((SECONDS > deadline)); then
            tail ./*.log >&2
            echo "gave up waiting for: $*" >&2
            exit 1
        fi
        sleep 0.1
    done
}

node_is_idle() {
    [[ $(sinfo --noheader --format=%t) == idle ]]
}

queue_is_empty() {
    [[ -z $(squeue --noheader) ]]
}

submit() {
    sbatch --parsable --array="$1" "$root/docs/examples/cutout.slurm" 3 sharded photos --write cutout,mask
}

mkdir photos
for number in $(seq -w 60); do
    cp "$root/assets/sample.png" "photos/$number.png"
done
"$CUTOUT" batch photos -o single --write cutout,mask
start_cluster

job=$(submit 0-2)
await test -s sharded/report-1.jsonl
scancel --signal=KILL --full "${job}_1"
await queue_is_empty
if "$CUTOUT" report sharded/report-*.jsonl; then
    echo "shard 1 ended before it could be killed" >&2
    exit 1
fi

submit 1 >/dev/null
await queue_is_empty
"$CUTOUT" report sharded/report-*.jsonl
diff --recursive --exclude='.*' --exclude='*.jsonl' single sharded
echo "Three shards, one killed and run again, gave the bytes of a single run."
