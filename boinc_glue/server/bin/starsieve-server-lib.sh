# shellcheck shell=bash
# What script_validator's two programs share.
#
# The daemon acts on every exit status: 1 costs a volunteer the credit, and 3 ("ask again later")
# costs the workunit one of its few replicas. So trouble of the server's own gets no answer at all.
# It is waited out, and if the wait has to end, the daemon ends first.

programs=$(dirname -- "$0")
project=$programs/..
# Once the upload folder has been seen, it and the project each get one of these. A folder without
# its mark is then known for the bare mount point, whatever has been put there since.
upload_mark=.starsieve-upload

log() { printf '%(%F %T)T %s: %s\n' -1 "${0##*/}" "$*" >&2; }

# The results stay as they are in the database, and the daemon's next start takes them up again.
# It calls through a shell, so it is the parent or the grandparent. This starts no other program,
# which may be just what cannot be done.
leave_unanswered() {
  local pid=$PPID name parent _
  trap - EXIT
  for _ in parent grandparent; do
    IFS='()' read -r _ name parent <"/proc/$pid/stat" || break
    if [[ $name == script_validato* ]]; then # Linux keeps 15 letters of a name
      log "$1; stopping script_validator, so that it takes this for no answer"
      kill -KILL "$pid"
      break
    fi
    parent=${parent# ? }
    pid=${parent%% *}
  done
  exit 3
}
trap 'leave_unanswered "interrupted"' EXIT HUP INT QUIT TERM
trap '' PIPE XFSZ # a log that cannot be written is no verdict either

# Results lie in UPLOAD/FAN_OUT/, whose name is a hexadecimal number.
upload_folder_of() {
  local folder
  folder=$(dirname -- "$1")
  if [[ ${folder##*/} =~ ^[0-9a-f]{1,4}$ ]]; then dirname -- "$folder"; else echo "$folder"; fi
}

mark_upload_folder() {
  local upload
  [[ ! -e $project/$upload_mark ]] || return 0
  upload=$(upload_folder_of "$1")
  touch -- "$upload/$upload_mark" && touch -- "$project/$upload_mark"
} 2>/dev/null

# A test for the file would also fail on a disk that does. Only a whole listing shows it absent.
is_missing_from_its_folder() {
  local names
  names=$(ls -f -- "$(dirname -- "$1")/." 2>/dev/null) &&
    [[ $'\n'$names$'\n' != *$'\n'"${1##*/}"$'\n'* ]]
}

# A fan-out folder is made with its first upload, so it may be missing along with the result.
was_never_uploaded() {
  local upload folder
  upload=$(upload_folder_of "$1") folder=$(dirname -- "$1")
  if [[ -e $project/$upload_mark ]]; then
    [[ -e $upload/$upload_mark ]] || return 1
  else
    [[ -n $(ls -A -- "$upload/." 2>/dev/null) ]] || return 1
  fi
  is_missing_from_its_folder "$1" || is_missing_from_its_folder "$folder"
}

# judge OPTION RESULT... returns 0 for yes and 1 for no. Otherwise it sets $trouble and returns 2.
judge() {
  local option=$1 result validator=$programs/starsieve-validate
  shift
  for result; do
    if cat -- "$result" >/dev/null 2>&1; then
      mark_upload_folder "$result"
    elif was_never_uploaded "$result"; then
      verdict="$result was never uploaded"
      return 1
    else
      trouble="cannot reach $result"
      return 2
    fi
  done
  [[ -x $validator ]] || validator=starsieve-validate
  # The daemon's log gets the verdict, but not a list that can run to a million signals.
  verdict=$(
    "$validator" ${option:+"$option"} -- "$@" 2>&1 | sed -n '1,40p'
    exit "${PIPESTATUS[0]}"
  )
  local status=$?
  case $status in
    0) return 0 ;;
    # The loader exits 1 too, if a library is too old.
    1 | 2 | 4) "$validator" --version >/dev/null 2>&1 && return 1 ;;
  esac
  trouble="starsieve-validate ended with status $status on $* ($verdict)"
  return 2
}

# validate OPTION RESULT... exits as the daemon expects, once there is an answer: 0 for yes, 1 for no.
validate() {
  local verdict trouble status refused=false logged='' pause=1 longest_pause=15
  while true; do
    judge "$@"
    status=$?
    if ((status == 2)); then
      refused=false
      [[ ! -e $project/stop_daemons ]] || leave_unanswered "$trouble, and the project is stopping"
      [[ $trouble == "$logged" ]] || log "$trouble; waiting until that is mended"
      logged=$trouble
      sleep "$pause" &
      wait $! # unlike sleep itself, this gives way to a signal
      pause=$((2 * pause < longest_pause ? 2 * pause : longest_pause))
    elif ((status == 0)) || $refused; then
      echo "$verdict" >&2
      trap - EXIT
      exit "$status"
    else
      refused=true # a no has to come twice: the folder may have gone just as it was looked at
    fi
  done
}
