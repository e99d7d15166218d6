#!/bin/bash
# usage: fuzz.sh BUILD SECONDS [PARSER...]
#
# Seeds a corpus for each parser from the examples and the suites' programs, and fuzzes them on all cores. The corpora,
# the logs and any failing input stay in BUILD/fuzz/corpus.
set -euo pipefail

root=$(realpath "$(dirname "$0")/../..")
build=$(realpath "$1")
seconds=$2
shift 2
all=(stream journal footprint reference literal java notebook meta)
mkdir -p "${all[@]/#/$build/fuzz/corpus/}"
cd "$build/fuzz/corpus"

# seed PARSER PATTERN copies the project's files of that name.
seed() {
    find "$root/resources" "$root/tests" -name "$2" -size -16k | while read -r file; do
        cp "$file" "$1/$(md5sum < "$file" | cut -c1-8)"
    done
}
seed reference '*.json'
seed java '*.java'
seed notebook '*.ipynb'
seed meta meta.xml
seed footprint '*.footprint'
"$build/bin/waymark" execute --python /usr/bin/python3 -d footprint "$root"/tests/core/python/recorder/programs/*.py \
    > /dev/null || true
for file in footprint/*; do
    tail -c +24 "$file" | zstd -dq 2> /dev/null | head -c 16000 | tee "stream/${file##*/}" > "journal/${file##*/}" || true
done
# shellcheck disable=SC2016
grep -ho '`[^`]*`' "$root/docs/values.md" | tr -d '`' | split -l 1 - literal/

# shellcheck disable=SC2016
printf '%s\n' "${@:-${all[@]}}" | xargs -P "$(nproc)" -I @ sh -c '
    WAYMARK_PARSER=@ "$0" -max_total_time="$1" -max_len=16000 -timeout=10 -artifact_prefix=@- @ > @.log 2>&1
    status=$?
    echo "@: $(grep -E "^(Done|SUMMARY)" @.log)"
    exit $status' "$build/fuzz/bin/tests/parser_fuzzer" "$seconds"
