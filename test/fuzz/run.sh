#!/usr/bin/env bash
# usage: run.sh BUILD_DIR [SECONDS]. Without SECONDS, each fuzzer makes a short, seeded pass.
set -euo pipefail
build=$1
limit=(-seed=1 -runs=30000 -max_total_time=20)
[[ -n ${2:-} ]] && limit=("-max_total_time=$2")

for fuzzer in "$build"/test/*_fuzzer; do
  "$fuzzer" "${limit[@]}" -max_len=2048 -timeout=60 "-dict=$(dirname "$0")/words.dict" \
    "-artifact_prefix=$fuzzer-" 2>"$fuzzer.log" || {
    tail -n 40 "$fuzzer.log"
    exit 1
  }
  echo "$(basename "$fuzzer"): $(tail -n 1 "$fuzzer.log")"
done
