# shellcheck shell=bash
# Completes check-op-params. Rules, kinds and codes come from the program itself.

_check_op_params() {
  local word=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]} choices=
  local common='-p -j --query-driver --rule --help'
  if [[ $COMP_CWORD == 1 ]]; then
    choices='check fuzz infer inject list explain cc lsp --help --version'
  else
    case ${COMP_WORDS[1]}:$previous:$word in
      cc:*) ;;
      explain:*) choices=$("$1" explain | awk '/^  / { print $1 }') ;;
      *:--rule:*) choices=$("$1" explain | awk '/^  op-params-/ { print $1 }') ;;
      list:--format:*) choices='text json' ;;
      *:--format:*) choices='text json sarif github gitlab' ;;
      *:--place:*) choices='prototype definition' ;;
      infer:*:-*) choices="$common --diff --ops --place --verbose" ;;
      check:*:-*) choices="$common --analyze --tighten --diff --baseline --write-baseline --fix --format --warnings-as-errors" ;;
      fuzz:*:-*) choices="$common --ops --calls --seed --with --save --tighten --diff --baseline --write-baseline --format --warnings-as-errors" ;;
      inject:*:-*) choices="$common --diff" ;;
      list:*:-*) choices="$common --format" ;;
    esac
  fi
  mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$word")
}

complete -o default -F _check_op_params check-op-params
