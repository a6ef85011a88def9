#!/usr/bin/env bash
# usage: front-ends.sh FILE [FLAG...]
# Holds the output of check, the plugin and clang-tidy to the same CHECK lines, and allows no other
# warning or error. A .check-op-params.yaml in the current folder applies.
set -uo pipefail
test=$1
file=$(basename "$test")
flags=("${@:2}" -Wno-everything -ferror-limit=0 "-I$STAGE/include")
cp "$test" .

expect() {
  local name=$1 error=$2
  "${@:3}" 2>&1 | grep -E '^[^ ]+: (warning|error|note): ' |
    FileCheck "$test" --allow-empty "-DERROR=$error" --implicit-check-not='{{: (warning|error): }}' || {
    echo "front end: $name" >&2
    exit 1
  }
}
set +o pipefail

expect check error check-op-params check "$file" -- "${flags[@]}"
[[ -f $STAGE/lib/CheckOpParams.so ]] || exit 0

mode=(-fplugin-arg-check_op_params-no-inject)
[[ " ${flags[*]} " == *" -DCOP_AUTO_INJECT "* ]] && mode=()
expect plugin error clang "-fplugin=$STAGE/lib/CheckOpParams.so" "${mode[@]}" "${flags[@]}" -c "$file"
expect clang-tidy warning clang-tidy "--load=$STAGE/lib/CheckOpParamsTidy.so" '--checks=-*,op-params-*' \
  "$file" -- "${flags[@]}"
