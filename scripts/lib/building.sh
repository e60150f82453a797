# shellcheck shell=bash
# What the scripts that build have in common.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
build=$(realpath -m "${STARSIEVE_BUILD:-$root/build}")
# shellcheck source=scripts/lib/packages.sh
source "$root/scripts/lib/packages.sh"

heading() { printf '\n== %s (at %d s)\n' "$*" "$SECONDS"; }

# configure_in FOLDER [OPTION]... With no options, a folder keeps those that it has.
configure_in() (
  folder=$1
  shift
  need_build_packages
  [[ -x $root/configure && -f $root/Makefile.in ]] || (cd "$root" && autoreconf --install)
  mkdir -p "$folder"
  cd "$folder" || exit
  if [[ -f Makefile ]]; then
    [[ $# == 0 || $(cat configure.options 2>/dev/null) == "$*" ]] && exit
    make --silent clean
  fi
  rm -f configure.options
  # A relative path lets make work in a folder whose name has spaces.
  "$(realpath --relative-to=. "$root")/configure" "$@" >configure.log || {
    rm -f Makefile
    exit 1
  }
  sed -n '/^Starsieve /,$p' configure.log
  echo "$*" >configure.options
)

# make_in FOLDER [TARGET]...
make_in() { make --no-print-directory -j"$(nproc)" -C "$@"; }

has_cuda() { grep -q '^#define HAVE_CUDA' "$build/config.h"; }

make_variable() { sed -n "s/^$1 = //p" "$build/Makefile"; }

# Old sanitizer runtimes cannot cope with the address randomisation of new kernels.
sanitized() {
  if setarch -R true 2>/dev/null; then setarch -R "$@"; else "$@"; fi
}
