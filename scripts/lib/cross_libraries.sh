# shellcheck shell=bash
# Puts the libraries for another host into $deps/usr, from the Debian archive that this system
# already uses. Nothing is installed system-wide: apt gets a state folder of its own.

# private_apt PROGRAM ARGUMENT...
private_apt() {
  local state=${deps:?}/apt
  "$1" -qq -o Dir::State="$state" -o Dir::State::status=/dev/null -o Dir::Cache="$state" \
    -o Dir::Etc::SourceList="$state/sources.list" -o Dir::Etc::SourceParts=/dev/null \
    -o APT::Architecture=arm64 -o APT::Architectures=arm64 -o APT::Sandbox::User="$(id -un)" \
    -o Acquire::Languages=none -o Debug::NoLocking=true "${@:2}"
}

# open_archive deb|deb-src
open_archive() {
  # shellcheck disable=SC2016  # the fields are for apt
  local format="$1"' $(REPO_URI) $(RELEASE) main' list=$deps/apt/sources.list
  mkdir -p "$deps"/apt/{lists,archives}/partial
  apt-get indextargets --format "$format" 'Origin: Debian' 'Component: main' | sort -u >"$list"
  [[ -s $list ]] || fail "apt knows no Debian archive; this needs Debian, after an apt-get update"
  private_apt apt-get update
}

# unpack_source PACKAGE puts it into $deps/source/PACKAGE.
unpack_source() (
  mkdir -p "$deps/source" && cd "$deps/source" || exit
  rm -rf "$1"
  private_apt apt-get source --only-source --download-only "$1"
  dpkg-source -q --no-check --extract "$1"_*.dsc "$1"
  rm -f "$1"_*
)

# with_cmake OPTION... and with_configure OPTION... build and install the source in this folder.
with_cmake() {
  cmake -S . -B for-windows -DCMAKE_SYSTEM_NAME=Windows -DCMAKE_SYSTEM_PROCESSOR=x86_64 \
    -DCMAKE_RC_COMPILER="${host:?}-windres" -DCMAKE_BUILD_TYPE=Release \
    -DCMAKE_INSTALL_PREFIX=/usr -DCMAKE_INSTALL_LIBDIR=lib -DBUILD_SHARED_LIBS=OFF \
    -DBUILD_TESTING=OFF "$@" && make_in for-windows install
}

with_configure() {
  autoreconf --install --force || return # Debian's patches outdate the generated files
  PKG_CONFIG_LIBDIR=$deps/usr/lib/pkgconfig ./configure --host="$host" --prefix=/usr \
    --disable-shared CPPFLAGS=-I../../usr/include LDFLAGS=-L../../usr/lib "$@" && make_in . install
}

# build_for_windows PACKAGE with_cmake|with_configure OPTION...
build_for_windows() {
  local source=$deps/source/$1 cxx=${cached_compiler:?}
  [[ ! -f $deps/licences/$1.txt ]] || return 0
  echo "Building $1" >&2
  [[ -d $deps/apt ]] || open_archive deb-src
  unpack_source "$1"
  (cd "$source" && CC=${cxx/g++/gcc} CXX=$cxx DESTDIR=$deps "${@:2}") >"$deps/$1.log" 2>&1 ||
    fail "$1 does not build; see $deps/$1.log"
  install -D -m 644 "$source/debian/copyright" "$deps/licences/$1.txt"
  rm -rf "$source"
}

# Before release 12.3, libstdc++ for Windows gives a path as UTF-8 but takes it as Latin-1 (GCC's bug
# 95048). A mended copy of the header comes first on the include path.
mend_path_header() {
  local header
  header=$("${compiler:?}" -print-file-name=include/c++/bits/fs_path.h)
  mkdir -p "$deps/usr/include/bits"
  sed '/^#ifdef _GLIBCXX_FILESYSTEM_IS_WINDOWS/,/^#e/s/_UCvt : std::codecvt<wchar_t, char, std::mbstate_t>/_UCvt : std::codecvt_utf8_utf16<wchar_t>/' \
    "$header" >"$deps/usr/include/bits/fs_path.h"
  touch -r "$header" "$deps/usr/include/bits/fs_path.h"
}

need_windows_libraries() {
  local folder
  need_packages cmake dpkg-dev g++-mingw-w64-x86-64-posix libtool libz-mingw-w64-dev wine wine64
  build_for_windows fmtlib with_cmake -DFMT_TEST=OFF -DFMT_DOC=OFF
  build_for_windows highway with_cmake -DHWY_ENABLE_{CONTRIB,EXAMPLES,TESTS}=OFF
  build_for_windows xz-utils with_cmake
  # Its CMake files run what they compile, which a cross build cannot.
  build_for_windows libarchive with_configure --disable-{acl,bsdcat,bsdcpio,bsdtar,xattr} \
    --without-{cng,expat,iconv,openssl,xml2} 'CFLAGS=-O1 -DLZMA_API_STATIC'
  # These are headers alone, and the same for every host.
  for folder in CLI date kissfft nlohmann; do
    ln -sfn "/usr/include/$folder" "$deps/usr/include/$folder"
  done
  cp "/usr/$host/lib/pkgconfig/zlib.pc" "$deps/usr/lib/pkgconfig"
  cp /usr/share/doc/libz-mingw-w64-dev/copyright "$deps/licences/zlib.txt"
  cp /usr/share/doc/mingw-w64-common/copyright "$deps/licences/mingw-w64.txt"
  cp /usr/share/doc/gcc-mingw-w64-base/copyright "$deps/licences/gcc.txt"
  mend_path_header
}

need_arm64_libraries() {
  local wanted=(libarchive-dev libboinc-app-dev libfmt-dev libhwy-dev zlib1g-dev) needed package
  need_packages g++-aarch64-linux-gnu qemu-user
  [[ $(cat "$deps/packages" 2>/dev/null) != "${wanted[*]}" ]] || return 0
  echo "Unpacking ${wanted[*]} for arm64" >&2
  rm -rf "${deps:?}"
  open_archive deb
  # What they need to run, but not the compilers and headers that they ask for too.
  mapfile -t needed < <(private_apt apt-cache depends --important "${wanted[@]}" |
    awk '$1 ~ /Depends:/ && $2 ~ /^z?lib/ && $2 !~ /-dev$/ { print $2 }')
  private_apt apt-get install --yes --download-only --no-install-recommends "${needed[@]}"
  (cd "$deps/apt/archives" && private_apt apt-get download "${wanted[@]}")
  for package in "$deps"/apt/archives/*.deb; do
    # The cross compiler has its own of these.
    [[ ${package##*/} == @(libc6|libgcc-s1|libstdc++6)_* ]] || dpkg-deb -x "$package" "$deps"
  done
  cp -a "$deps"/{,usr/}lib/"$host"/. "$deps/usr/lib"
  rm -rf "${deps:?}"/{apt,lib,"usr/lib/$host"}
  echo "${wanted[*]}" >"$deps/packages"
}
