# shellcheck shell=bash
# Installs what the other scripts need, if it is missing. They set $root first.

need_packages() {
  local package missing=() as_root=()
  if ! command -v apt-get >/dev/null; then
    echo "This system has no apt-get, so these Debian packages are taken to be there: $*" >&2
    return
  fi
  for package; do
    [[ $(dpkg-query -Wf '${db:Status-Status}\n' "$package" 2>/dev/null) == installed* ]] ||
      missing+=("$package")
  done
  ((${#missing[@]})) || return 0

  echo "Installing ${missing[*]}" >&2
  if ((EUID != 0)); then
    if ! command -v sudo >/dev/null; then
      echo "There is no sudo. As root, run: apt-get install ${missing[*]}" >&2
      exit 1
    fi
    as_root=(sudo)
  fi
  # One unreachable source need not stop the others from being used.
  "${as_root[@]}" apt-get -qq update >&2 || true
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get -qq -o DPkg::Lock::Timeout=300 install --yes --no-install-recommends "${missing[@]}" >&2
}

# The libraries of the tests are among these, since configure looks for them only once.
need_build_packages() {
  need_packages autoconf automake g++ make patchelf pkg-config python3 \
    libarchive-dev libbenchmark-dev libboinc-app-dev libboost-context-dev libcli11-dev \
    libfftw3-dev libfmt-dev libgmock-dev libgtest-dev libhowardhinnant-date-dev libhwy-dev \
    libkissfft-dev nlohmann-json3-dev zlib1g-dev
}

need_test_packages() {
  # Ubuntu has Chromium only as a snap. The report's page is tested there if it is installed.
  local browser=(chromium)
  ! grep -qis '^ID.*ubuntu' /etc/os-release || browser=()
  need_packages boinc-client git locales procps sox "${browser[@]}"
}

# Puts pytest, ruff, mypy and the tests' libraries into .venv/, and that on the PATH.
need_python_tools() {
  local venv=${root:?}/.venv
  if ! cmp -s "$root/scripts/requirements.txt" "$venv/requirements.txt"; then
    need_packages python3 python3-venv
    echo "Installing the Python tools into $venv" >&2
    python3 -m venv "$venv"
    "$venv/bin/python" -m pip install --quiet --disable-pip-version-check \
      --requirement "$root/scripts/requirements.txt"
    # The tests use only its reader of tables, which needs no more than pandas.
    "$venv/bin/python" -m pip install --quiet --disable-pip-version-check --no-deps turbo_seti
    cp "$root/scripts/requirements.txt" "$venv"
  fi
  PATH=$venv/bin:$PATH
}
