#!/usr/bin/env bash
# usage: run.sh PREFIX. Shows an installed check-op-params at work, on copies of the examples.
set -euo pipefail
prefix=$(cd "$1" && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cp "$(dirname "$0")"/*.c "$(dirname "$0")"/../contracts/matmul.c "$work"
cd "$work"
export PATH=$prefix/bin:$PATH

step() { printf '\n== %s\n' "$*"; }
show() {
  printf '$ %s\n' "$*"
  "$@"
}

step "A mistake: the annotation leaves out a kind"
sed 's/REQUIRED_OUTPUT, //' relu.c >mistake.c
if show check-op-params check mistake.c; then exit 1; fi

step "With the right annotation, the stub goes in"
show check-op-params inject relu.c
sed -n '3,10p' relu.c

step "A good call runs, and a bad one is refused"
"${CC:-cc}" -I "$prefix/include" relu.c main.c -L "$prefix/lib" -lcheck_op_params -o demo
show ./demo

step "A shape that cannot fit is caught at compile time"
if show check-op-params check --warnings-as-errors matmul.c -- -DCOP_AUTO_INJECT -DMISTAKE; then exit 1; fi

step "One that is known only at run time is refused then"
check-op-params cc "${CC:-cc}" -I "$prefix/include" matmul.c -L "$prefix/lib" -lcheck_op_params -o matmul
show ./matmul

step "A contract that is not enough: a call that it accepts crashes"
if show check-op-params fuzz add.c; then exit 1; fi

step "The missing clause goes in, and the calls pass"
show check-op-params fuzz add.c --tighten
grep -A2 '^CHECK_OP_PARAMS' add.c
