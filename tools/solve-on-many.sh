#!/usr/bin/env bash
# Spreads one `jottle solve` over many machines. docs/many-machines.md is the manual.
set -euo pipefail

usage() {
    cat <<'END'
Usage: solve-on-many.sh --hosts FILE --work DIR [OPTION...] [-- CLUES AND OPTIONS]

Runs `jottle solve` in shards through GNU parallel and ssh, and merges them.
What follows -- chooses the puzzle. Run the same command again to resume.

  --hosts FILE         the machines, a line each: user@host, or : for this one
  --work DIR           a folder here for the journals and the job log
  --shards N           how many pieces to deal the openers into [64]
  --top N              settle the best N openers [1]
  --all                settle every opener
  --bound TOTAL        dismiss openers above TOTAL [found by a beam search]
  --beam K             the width of that search [10]
  --tries N            how often to start a shard before giving up on it [3]
  --format FORMAT      table, json or csv [table]
  --jottle PATH        the program here [jottle]
  --remote-jottle PATH the program on the machines [the same as --jottle]
  --remote-dir DIR     where they keep journals [jottle-shards, in their home]

Example:
  solve-on-many.sh --hosts hosts.txt --work run --all -- --lists nyt --mode hard

Exit status: 0 done, 1 shards are missing or nothing wins, 2 bad usage or input.
END
}

note() { printf 'note: %s\n' "$*" >&2; }
fail() { printf 'error: %s\n' "$*" >&2 && exit 2; }

hosts='' work='' shards=64 top=1 all='' bound='' beam=10 tries=3 format=table
jottle=jottle remote_jottle='' remote_dir=jottle-shards
puzzle=()

# How long a machine may take to show that it works.
readonly PROBE_SECONDS=60

parse_options() {
    local name
    while (($#)); do
        case $1 in
        -h | --help) usage && exit ;;
        --) shift && puzzle=("$@") && break ;;
        --all) all=yes && shift ;;
        --*=*) set -- "${1%%=*}" "${1#*=}" "${@:2}" ;;
        --hosts | --work | --shards | --top | --bound | --beam | --tries | --format | \
            --jottle | --remote-jottle | --remote-dir)
            (($# > 1)) || fail "$1 needs a value"
            name=${1#--}
            printf -v "${name//-/_}" %s "$2"
            shift 2
            ;;
        *) fail "unknown option $1; clues and jottle's own options go after --" ;;
        esac
    done
}

check_options() {
    local name
    [[ $hosts && $work ]] || fail "--hosts and --work are needed; see --help"
    [[ -f $hosts ]] || fail "cannot read $hosts; --hosts takes a file with a machine on each line"
    grep -q '^[[:space:]]*[^#[:space:]]' -- "$hosts" || fail "$hosts names no machine"
    for name in shards top beam tries ${bound:+bound}; do
        [[ ${!name} =~ ^[1-9][0-9]*$ ]] || fail "--$name takes a number from 1 up, not ${!name}"
    done
    [[ $format =~ ^(table|json|csv)$ ]] || fail "--format takes table, json or csv, not $format"
    [[ ! ($all && $bound) ]] || fail "--all settles every opener, so it takes no --bound"
    for name in ${puzzle[@]+"${puzzle[@]}"}; do
        case ${name%%=*} in
        --top | --all | --bound | --beam | --format) fail "$name goes before the --" ;;
        --journal | --shard | --time-limit | --tree | --guess | --minimize)
            fail "$name cannot be used in a run on many machines"
            ;;
        esac
    done
    command -v "$jottle" >/dev/null || fail "cannot find $jottle; give its path with --jottle"
    [[ $(parallel --version 2>/dev/null) == GNU* ]] || fail "GNU parallel is needed; install it"
    # Mistakes in the puzzle show here, once, and not on every machine. Notes that an option has
    # no effect on `words` would only mislead.
    local said
    said=$("$jottle" words ${puzzle[@]+"${puzzle[@]}"} 2>&1 >/dev/null) || {
        local status=$?
        printf '%s\n' "$said" >&2
        exit "$status"
    }
}

# The job log goes by shard numbers, which mean something only within one job.
claim_work_folder() {
    local job=$1
    mkdir -p -- "$work"/{journals,machines,output}
    [[ -s $work/job ]] || printf '%s\n' "$job" >"$work/job"
    [[ $(<"$work/job") == "$job" ]] ||
        fail "$work holds another job ($(<"$work/job")); repeat that, or choose another --work"
}

# Prints a total that `top` openers are known to reach, or nothing if the beam finds too few.
find_bound() {
    if [[ ! -f $work/beam.json ]]; then
        note "looking for a good bound with a beam of $beam"
        "$jottle" solve ${puzzle[@]+"${puzzle[@]}"} --beam "$((beam > top ? beam : top))" \
            --top "$top" --format json >"$work/beam.part" 2>"$work/beam.err" || (($? == 1)) ||
            fail "the beam search failed: $(<"$work/beam.err")"
        mv -- "$work/beam.part" "$work/beam.json"
    fi
    awk -v top="$top" '
        /"total":/ { total = $2 + 0 }
        /"status": "(exact|at-most)"/ && ++found == top { print total }' <"$work/beam.json"
}

# What a machine runs. Its journal stays there to resume from, and a copy comes back on stdout,
# between two marks, since a login script may print there too.
# Status 1 is a true "no", such as no opener of the shard reaching the bound, and so no failure.
# shellcheck disable=SC2016
readonly SHARD='
    journal=$1
    shift
    mkdir -p -- "${journal%/*}" || exit
    "$@" --journal "$journal" >/dev/null
    status=$?
    if [ -s "$journal" ]; then
        printf "\njottle-begin\n" && cat -- "$journal" && printf "\njottle-end\n" || exit
    fi
    [ "$status" -le 1 ] || exit "$status"'

# Takes the journal out of each output whose path is on stdin, if it arrived whole. The line feed
# before the last mark is dropped, since it would make a torn last line look finished.
save_journals() {
    local output name
    while IFS= read -r output; do
        grep -qsx jottle-end -- "$output" || continue
        awk '/^jottle-end$/ { exit }
            begun { printf "%s%s", between, $0; between = "\n" }
            /^jottle-begin$/ { begun = 1 }' <"$output" >"$work/journal.part"
        name=${output##*/}
        mv -- "$work/journal.part" "$work/journals/${name%.out}.jsonl"
    done
}

is_journal() {
    local header
    [[ -f $1 ]] && read -r header <"$1" && [[ $header == '{"format":"jottle-journal",'* ]]
}

# The shards that lack a success in the job log, or a journal. parallel's own --resume-failed
# cannot read a log that has a login with spaces, such as "ssh -p 2222 host".
unfinished_shards() {
    local shard finished=()
    if [[ -f $work/joblog ]]; then
        while read -r shard; do
            finished[shard]=yes
        done < <(awk -F '\t' '$7 == "0" && $8 == "0" && sub(/.* --shard /, "") { print $0 + 0 }' \
            <"$work/joblog")
    fi
    for ((shard = 1; shard <= shards; shard++)); do
        { [[ ${finished[shard]-} ]] && is_journal "$work/journals/$shard.jsonl"; } || echo "$shard"
    done
}

# Keeps in `machines` those that answer and can read the puzzle. Any other would fail each shard at
# once, and so use up its tries. parallel's own --filter-hosts is upset by a login script's output.
drop_failing_machines() {
    local index probes=() kept=()
    for index in "${!machines[@]}"; do
        printf '%s\n' "${machines[index]}" >"$work/machines/$index"
        parallel --sshloginfile "$work/machines/$index" --jobs 1 --timeout "$PROBE_SECONDS" \
            --quote sh -c '"$@" >/dev/null' sh "$remote_jottle" {} ${puzzle[@]+"${puzzle[@]}"} \
            ::: words >/dev/null 2>"$work/machines/$index.err" </dev/null &
        probes[index]=$!
    done
    for index in "${!machines[@]}"; do
        if wait "${probes[index]}"; then
            kept+=("${machines[index]}")
        else
            note "leaving out ${machines[index]}: $(tail -n 1 -- "$work/machines/$index.err")"
        fi
    done
    machines=(${kept[@]+"${kept[@]}"})
}

run_shards() {
    local folder=$1
    shift
    printf '%s\n' "${machines[@]}" >"$work/machines/all"
    # One shard at a time on each machine, since a shard uses all its cores.
    unfinished_shards | parallel --sshloginfile "$work/machines/all" --jobs 1 --retries "$tries" \
        --joblog "+$work/joblog" --results "$work/output/{}.out" --files \
        ${progress:+--bar} --quote sh -c "$SHARD" sh "$folder/{}.jsonl" \
        "$remote_jottle" solve "$@" --shard "{}/$shards" --time-limit none | save_journals
}

# Runs the shards, and again whenever a machine has dropped out and may have used up their tries.
run_on_working_machines() {
    local line machines=() before=0
    while read -r line; do
        machines+=("$line")
    done < <(grep '^[[:space:]]*[^#[:space:]]' -- "$hosts")
    # An earlier run may have been killed between a shard's end and the saving of its journal.
    printf '%s\n' "$work"/output/*.out | save_journals
    while [[ $(unfinished_shards) ]]; do
        drop_failing_machines
        if ((${#machines[@]} == 0)); then
            note "no machine can run the shards; the same command resumes them"
            return
        elif ((${#machines[@]} == before)); then
            note "some shards failed (see $work/output/*.err); the same command resumes them"
            return
        fi
        before=${#machines[@]}
        run_shards "$@" || true
    done
}

merge_journals() {
    local journal journals=()
    for journal in "$work"/journals/*.jsonl; do
        ! is_journal "$journal" || journals+=("$journal")
    done
    ((${#journals[@]})) || { note "no journal came back" && exit 1; }
    "$jottle" merge "$@" --format "$format" "${journals[@]}"
}

main() {
    parse_options "$@"
    check_options
    [[ $work == /* ]] || work=$PWD/$work
    remote_jottle=${remote_jottle:-$jottle}

    local rows=(--top "$top") progress='' job id
    [[ ! $all ]] || rows=(--all)
    [[ ! -t 2 ]] || progress=yes
    job="--shards $shards ${rows[*]}${bound:+ --bound $bound} -- ${puzzle[*]-}"
    claim_work_folder "$job"
    id=$(cksum <<<"$job")

    [[ $all || $bound ]] || bound=$(find_bound)
    note "running $shards shards${bound:+ with the bound $bound}; the log is $work/joblog"
    run_on_working_machines "$remote_dir/${id%% *}" ${puzzle[@]+"${puzzle[@]}"} "${rows[@]}" \
        ${bound:+--bound "$bound"}
    merge_journals "${rows[@]}"
}

main "$@"
