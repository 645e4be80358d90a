#!/bin/sh
# Prints tdcheck's speed as ratios to plain tools. tdcheck-accuracy(7) gives the method.
# shellcheck disable=SC2016 # the dollars are awk's
set -eu
[ $# -ge 4 ] || { echo "usage: $0 RACE TDCHECK STATIC INPUTS [start|stat|annotate|spe|script|folded|graphs|batch|growth]..." >&2; exit 2; }
race=$1 tdcheck=$2 static=$3 inputs=$4
shift 4
[ $# -gt 0 ] || set -- start batch stat script
here=$(dirname "$0")
example=$here/../../testdata/examples/dram
export LC_ALL=C

tool() {
    command -v "$1" || { echo "The benchmark needs $1." >&2; exit 1; }
}
cat=$(tool cat) find=$(tool find) mawk=$(tool mawk) taskset=$(tool taskset)

# row TITLE TIMES A B LIMIT MIB: line A of the race's times over line B. A negative limit is a least ratio.
row() {
    printf '%s\n' "$2" | awk -v title="$1" -v a="$3" -v b="$4" -v limit="$5" -v most="$6" '
    { clock[NR] = $1; cpu[NR] = $2; peak[NR] = $3 }
    END {
        ratio = clock[a] / clock[b]
        ours = limit < 0 ? b : a
        holds = (limit < 0 ? ratio >= -limit : ratio <= limit) && (!most || peak[ours] < most)
        printf "%-43s %9.2f %6.2f %7s %6.2f %6.1f %5s  %s\n", title, 1000 * clock[ours], ratio,
            (limit < 0 ? ">= " (-limit) : "<= " limit), cpu[a] / cpu[b], peak[ours], most ? "< " most : "",
            holds ? "holds" : "MISSED"
    }'
}

# memory_row TITLE TIMES A B: the peak of line A over that of line B. The same means within a tenth, or 2 MiB.
memory_row() {
    printf '%s\n' "$2" | awk -v title="$1" -v a="$3" -v b="$4" '
    { peak[NR] = $3 }
    END {
        holds = peak[a] <= 1.1 * peak[b] || peak[a] <= peak[b] + 2
        printf "%-43s %9s %6.2f %7s %6s %6.1f %5s  %s\n", title, "", peak[a] / peak[b], "same", "", peak[a], "",
            holds ? "holds" : "MISSED"
    }'
}

# Inputs are kept between runs, and take their names only when whole.
large_log() {
    [ -f "$inputs/$1-$2" ] && return
    case $1 in
    script | folded | graphs) generator=generate-stacks.sh ;;
    *) generator=generate.sh ;;
    esac
    sh "$here/$generator" "$1" "$2" >"$inputs/$1-$2.part" && mv "$inputs/$1-$2.part" "$inputs/$1-$2"
}

runs() {
    [ -d "$inputs/runs-$1" ] && return
    sh "$here/copy-runs.sh" "$example" "$1" "$inputs/runs-$1.part" && mv "$inputs/runs-$1.part" "$inputs/runs-$1"
}

bench_start() {
    set -- "$example/topdown.log" "$example/perf.stat.txt"
    if [ -x "$static" ]; then
        times=$("$race" 1000 "$cat" "$@" vs "$tdcheck" "$@" vs "$static" "$@")
    else
        times=$("$race" 1000 "$cat" "$@" vs "$tdcheck" "$@")
    fi
    row 'Two logs / cat' "$times" 2 1 3 0
    [ -x "$static" ] || { echo 'Two logs, static: not measured, as make static failed'; return; }
    row 'Two logs, static / cat' "$times" 3 1 3 0
}

# Each race starts with a plain read, which no row counts: some machines drop idle pages from their cache.
# bench_log KIND LIMIT MIB AWK-ARGUMENT...
bench_log() {
    kind=$1 limit=$2 most=$3
    shift 3
    large_log "$kind" 100
    log=$inputs/$kind-100
    sync
    times=$("$race" 21 "$cat" "$log" vs "$mawk" "$@" "$log" vs "$tdcheck" "$log")
    row "100 MB of $kind / mawk" "$times" 3 2 "$limit" "$most"
}

bench_batch() {
    runs 3000
    folder=$inputs/runs-3000
    sync
    [ "$("$tdcheck" batch "$folder" | grep -c '"verdict":{"id":"memory.dram"')" -eq 3000 ] ||
        { echo 'The batch did not diagnose every run.' >&2; exit 1; }
    core=$(awk '/^Cpus_allowed_list/ { print $2 + 0 }' /proc/self/status)
    # No row counts the first run on two cores: a virtual CPU that has been idle is slower for a while.
    times=$("$race" 21 "$find" "$folder" -type f -exec cat {} + \
        vs "$taskset" -c "$core" "$find" "$folder" -type f -exec cat {} + \
        vs "$taskset" -c "$core" "$tdcheck" batch -j 1 "$folder" \
        vs "$tdcheck" batch -j 2 "$folder" vs "$tdcheck" batch -j 2 "$folder")
    row '3,000 runs on one core / find and cat' "$times" 3 2 2.5 64
    row '3,000 runs on one core / on two' "$times" 3 5 -1.8 64
}

# Ten times the input may take eleven times as long, and no more memory.
bench_growth() {
    for kind in stat annotate spe script folded graphs; do
        large_log "$kind" 100
        large_log "$kind" 1000
        small=$inputs/$kind-100 large=$inputs/$kind-1000
        sync
        times=$("$race" 5 "$cat" "$large" "$small" vs "$tdcheck" "$small" vs "$tdcheck" "$large")
        row "1,000 MB of $kind / 100 MB" "$times" 3 2 11 64
        memory_row "1,000 MB of $kind / 100 MB, in memory" "$times" 3 2
    done
    runs 3000
    runs 30000
    small=$inputs/runs-3000 large=$inputs/runs-30000
    sync
    times=$("$race" 3 "$find" "$large" "$small" -type f -exec cat {} + \
        vs "$tdcheck" batch -j 2 "$small" vs "$tdcheck" batch -j 2 "$large")
    row '30,000 runs / 3,000, on two cores' "$times" 3 2 11 64
}

mkdir -p "$inputs"
printf '%-43s %9s %6s %7s %6s %6s %5s\n' '' ms Ratio Target 'By CPU' MiB Bound
for part; do
    case $part in
    start) bench_start ;;
    stat) bench_log stat 0.3 32 -F, '{ sum[$5] += $3 } END { for (event in sum) print event, sum[event] }' ;;
    annotate) bench_log annotate 1 64 '{ sum += $1 } END { print sum }' ;;
    spe) bench_log spe 1 64 '{ sum += $5 } END { print sum }' ;;
    script) bench_log script 0.4 64 -f "$here/fold.awk" ;;
    folded) bench_log folded 1 64 '{ sum += $NF } END { print sum }' ;;
    graphs) bench_log graphs 1 64 '{ sum += $1 } END { print sum }' ;;
    batch) bench_batch ;;
    growth) bench_growth ;;
    *) echo "$0: no part is called $part" >&2; exit 2 ;;
    esac
done
