#!/usr/bin/env bash
# One task of a Slurm job array: it runs one shard of a benchmark into OUT/shard-I.
#
#   job=$(sbatch --parsable --array=1-8 scripts/slurm/bench.sbatch OUT [BENCH ARGUMENTS...])
#   sbatch --dependency="afterany:$job" --wrap "sudoku merge OUT/shard-* --out OUT/merged-$job"
#
# Task I runs shard I, and task 0 the last shard, so --array=0-7 works as --array=1-8 does.
# A task that is requeued or repeated moves its earlier attempt to OUT/earlier, and starts again.
#
# OUT and the corpora must be on a file system that the nodes share.
# SUDOKU names the binary, if it is not on the PATH.
# SHARDS is the number of shards, for when the array repeats only some: SHARDS=8 sbatch --array=3 ...
#
# A neighbour on the node would be noise in the times.
#SBATCH --exclusive
#SBATCH --nodes=1
#SBATCH --job-name=sudoku-bench
set -euo pipefail

out=${1:?usage: sbatch --array=1-N bench.sbatch OUT [BENCH ARGUMENTS...]}
shift
task=${SLURM_ARRAY_TASK_ID:?submit this with sbatch --array=1-N}
shards=${SHARDS:-$SLURM_ARRAY_TASK_COUNT}
shard=$((task == 0 ? shards : task))
first=${SLURM_ARRAY_TASK_MIN:-$task} last=${SLURM_ARRAY_TASK_MAX:-$task}
if ((last > shards || last - first >= shards)); then
    echo "error: tasks $first to $last do not fit $shards shard(s); set SHARDS to their whole number" >&2
    exit 2
fi

folder=$out/shard-$shard
if [[ -e $folder ]]; then
    mkdir -p "$out/earlier"
    attempt=1
    while [[ -e $out/earlier/shard-$shard.$attempt ]]; do attempt=$((attempt + 1)); done
    mv "$folder" "$out/earlier/shard-$shard.$attempt"
    echo "The earlier attempt is kept in $out/earlier/shard-$shard.$attempt." >&2
fi

# With exec, the signal at the job's time limit reaches the benchmark, which saves what it has.
exec "${SUDOKU:-sudoku}" bench --shard "$shard/$shards" --out "$folder" "$@"
