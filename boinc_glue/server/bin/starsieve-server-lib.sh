# shellcheck shell=bash
# What script_validator's two programs share.

# validate OPTION RESULT... runs starsieve-validate, and exits as the daemon expects: 0 for yes,
# 1 for no, and 3 for "ask again later". Whatever is the server's own trouble has to be 3, or
# sound results would be marked invalid.
validate() {
  local option=$1 result validator
  shift
  for result; do
    # An absent file was never uploaded, unless its folder is out of reach too.
    if [[ -e $result && ! -r $result ]] || [[ ! -x $(dirname -- "$result") ]]; then
      echo "${0##*/}: cannot reach $result for now" >&2
      exit 3
    fi
  done
  validator=$(dirname -- "$0")/starsieve-validate
  [[ -x $validator ]] || validator=starsieve-validate
  # The daemon's log gets the verdict, but not a list that can run to a million signals.
  "$validator" ${option:+"$option"} -- "$@" | sed -n '1,40p' >&2
  local statuses=("${PIPESTATUS[@]}")
  case ${statuses[0]} in
    0) exit 0 ;;
    1 | 2 | 4) exit 1 ;;
    *) exit 3 ;;
  esac
}
