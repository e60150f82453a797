# STARSIEVE_CUDA finds the CUDA toolkit, settles which GPU targets are embedded, and looks for what
# the emulator needs. It sets cuda_summary, and the conditionals HAVE_CUDA and HAVE_EMULATOR.
AC_DEFUN([STARSIEVE_CUDA], [
AC_ARG_WITH([cuda], [AS_HELP_STRING([--with-cuda@<:@=DIR@:>@],
  [build the GPU back end, with the toolkit in DIR @<:@default: if one is found@:>@])])
AC_ARG_WITH([cuda-arch], [AS_HELP_STRING([--with-cuda-arch=LIST],
  [GPU targets, as in 75,86,90, native or all-major @<:@default: the consumer and data-centre
   cards that the toolkit supports@:>@])])
AC_ARG_ENABLE([cuda-debug], [AS_HELP_STRING([--enable-cuda-debug],
  [build the kernels for cuda-gdb (nvcc -G); they run many times slower])])
AC_ARG_VAR([NVCC], [CUDA compiler command])
AC_ARG_VAR([NVCCFLAGS], [CUDA compiler flags; -gencode flags here replace the default targets])

cuda_problem=
AS_IF([test "$with_cuda" = no], [cuda_problem="--without-cuda"], [_STARSIEVE_CUDA_COMPILER])
AS_IF([test -z "$cuda_problem"], [_STARSIEVE_CUDA_RUNTIME])

have_emulator=no
AS_IF([test -z "$cuda_problem"], [
  _STARSIEVE_CUDA_TARGETS
  _STARSIEVE_CUDA_EMULATOR
  AC_DEFINE([HAVE_CUDA], [1], [Define if the GPU back end is built.])
  cuda_summary="$cuda_version; native code for ${cuda_native:-nothing}; PTX for $cuda_ptx"
  AS_IF([test "$enable_cuda_debug" = yes],
    [AC_DEFINE([STARSIEVE_CUDA_DEBUG], [1], [Define if the kernels are built with -G.])
     NVCC_DEBUG_FLAGS="-G -g"
     cuda_summary="$cuda_summary; debug build"],
    [NVCC_DEBUG_FLAGS=-lineinfo])
  AS_IF([test "$enable_werror" = yes], [NVCC_WERROR="-Werror all-warnings"])
  cuda_summary="$cuda_summary; emulator: $have_emulator"
], [test "$with_cuda" != no && test -n "$with_cuda$with_cuda_arch"], [
  AC_MSG_ERROR([CUDA was asked for, but $cuda_problem.
Name another toolkit with --with-cuda=DIR, or build for the CPU alone with --without-cuda.
The toolkit is at https://developer.nvidia.com/cuda-downloads.])
], [
  cuda_summary="no ($cuda_problem)"
])

AC_SUBST([CUDA_CPPFLAGS])
AC_SUBST([CUDA_LIBS])
AC_SUBST([EMULATOR_LIBS])
AC_SUBST([NVCC_DEBUG_FLAGS])
AC_SUBST([NVCC_TARGET_FLAGS])
AC_SUBST([NVCC_WERROR])
AM_CONDITIONAL([HAVE_CUDA], [test -z "$cuda_problem"])
AM_CONDITIONAL([HAVE_EMULATOR], [test "$have_emulator" = yes])
])

# _STARSIEVE_NVCC(FLAGS, IF-IT-FAILS) runs nvcc on a small kernel, and keeps its output in
# cuda_output. On a failure, cuda_error is the first complaint.
AC_DEFUN([_STARSIEVE_NVCC], [
echo '__global__ void store(int* out) { *out = 1; }' >conftest.cu
_AS_ECHO_LOG([$NVCC -std=c++20 $1 conftest.cu])
AS_IF([cuda_output=$($NVCC -std=c++20 $1 -o conftest.cuda conftest.cu 2>&1)], [], [
  AS_ECHO(["$cuda_output"]) >&AS_MESSAGE_LOG_FD
  cuda_error=$(AS_ECHO(["$cuda_output"]) | grep -E 'error|fatal|not found' | sed 1q | tr -s ' ')
  $2])
rm -f conftest.cu conftest.cuda
])

AC_DEFUN([_STARSIEVE_CUDA_COMPILER], [
AS_CASE([$with_cuda],
  [''|yes], [cuda_path=${CUDA_HOME:+$CUDA_HOME/bin:}${CUDA_PATH:+$CUDA_PATH/bin:}$PATH
             cuda_path=$cuda_path:/usr/local/cuda/bin:/opt/cuda/bin
             cuda_missing="there is no nvcc on the PATH or in /usr/local/cuda"],
  [cuda_path=$(cd "$with_cuda" 2>/dev/null && pwd || AS_ECHO(["$with_cuda"]))/bin
   cuda_missing="there is no nvcc in $cuda_path"])
AS_IF([test -z "$NVCC"], [AC_PATH_PROG([NVCC], [nvcc], [], [$cuda_path])])
AS_IF([test -z "$NVCC"], [cuda_problem=$cuda_missing], [
  AC_MSG_CHECKING([the CUDA version])
  cuda_version=$($NVCC --version 2>&1 | sed -n 's/.*release \(@<:@0-9.@:>@*\),.*/\1/p')
  AC_MSG_RESULT([${cuda_version:-unknown}])
  AS_IF([test -z "$cuda_version"], [cuda_problem="$NVCC does not run"],
    [test "${cuda_version%%.*}" -lt 12],
    [cuda_problem="$NVCC is of CUDA $cuda_version, and C++20 takes CUDA 12 or later"])
])
AS_IF([test -z "$cuda_problem"], [
  # Target flags are left for later, where a bad one is an error and not a reason to do without.
  cuda_plain_flags=$(AS_ECHO([" $NVCCFLAGS"]) |
    sed -E 's/ (-gencode|--generate-code|-arch|--gpu-architecture|-code|--gpu-code)@<:@= @:>@+@<:@^ @:>@+//g')
  AC_MSG_CHECKING([whether nvcc works with the host compiler])
  _STARSIEVE_NVCC([$cuda_plain_flags -E], [cuda_problem="nvcc fails: $cuda_error
(NVCCFLAGS='-ccbin g++-12' would choose another host compiler)"])
  AS_IF([test -z "$cuda_problem"], [AC_MSG_RESULT([yes])], [AC_MSG_RESULT([no])])
])
])

# Toolkits differ in layout, so nvcc is asked where its headers and libraries are. A distribution's
# own package has them in the system's folders.
AC_DEFUN([_STARSIEVE_CUDA_RUNTIME], [
_STARSIEVE_NVCC([$cuda_plain_flags --dryrun -c])
cuda_library_dir=
for cuda_flag in $(AS_ECHO(["$cuda_output"]) | grep -E '^.. (SYSTEM_INCLUDES|INCLUDES|LIBRARIES)=' |
                   tr '"=' '  '); do
  cuda_dir=${cuda_flag@%:@-@<:@IL@:>@}
  AS_CASE([$cuda_dir], [/*], [cuda_dir=$(cd "$cuda_dir" 2>/dev/null && pwd) || continue], [continue])
  AS_CASE([$cuda_flag:$cuda_dir],
    [-L*], [test -f "$cuda_dir/libcudart_static.a" && cuda_library_dir=$cuda_dir],
    [*:/usr/include], [],
    [CUDA_CPPFLAGS="$CUDA_CPPFLAGS -isystem $cuda_dir"])
done
CUDA_LIBS="${cuda_library_dir:+-L$cuda_library_dir }-lcudart_static -ldl -lrt"
AC_DEFINE_UNQUOTED([STARSIEVE_CUDA_LIBRARY_DIR], ["${cuda_library_dir:-/usr/local/cuda/lib64}"],
  [Where the toolkit keeps cuFFT.])

cuda_saved_CPPFLAGS=$CPPFLAGS
cuda_saved_LIBS=$LIBS
CPPFLAGS="$CPPFLAGS $CUDA_CPPFLAGS"
LIBS="$CUDA_LIBS -pthread $LIBS"
AC_MSG_CHECKING([for the static CUDA runtime, and the headers of cuFFT and NVTX])
m4_foreach_w([cuda_header], [cufft.h nvtx3/nvToolsExt.h],
  [AC_PREPROC_IFELSE([AC_LANG_SOURCE([[@%:@include <]cuda_header[>]])], [],
     [cuda_problem="the toolkit lacks <cuda_header>"])
])
AC_LINK_IFELSE([AC_LANG_PROGRAM([[@%:@include <cuda_runtime_api.h>]], [[return cudaFree(nullptr);]])],
  [], [cuda_problem="the toolkit's libcudart_static.a is missing or does not link"])
AS_IF([test -z "$cuda_problem"], [AC_MSG_RESULT([yes])], [AC_MSG_RESULT([no])])
CPPFLAGS=$cuda_saved_CPPFLAGS
LIBS=$cuda_saved_LIBS
AS_IF([test -n "$cuda_problem"], [CUDA_CPPFLAGS= CUDA_LIBS=])
])

# Turns --with-cuda-arch into cuda_wanted, a list of numbers.
AC_DEFUN([_STARSIEVE_CUDA_WANTED], [
cuda_known=$($NVCC --list-gpu-code | sed -n 's/^sm_\(@<:@0-9@:>@*\)$/\1/p' | sort -nu)
AS_CASE([$with_cuda_arch],
  [''|yes], [
    cuda_wanted=
    # Cards such as 8.7 and 10.3 run the code of an earlier minor version.
    AS_IF([test "$cuda_plain_flags" = " $NVCCFLAGS"],
      [cuda_wanted=$(AS_ECHO(["$cuda_known"]) | grep -Ex '5@<:@02@:>@|6@<:@01@:>@|75|8@<:@69@:>@|.*0')])],
  [all], [cuda_wanted=$cuda_known],
  [all-major], [cuda_wanted=$(AS_ECHO(["$cuda_known"]) | sed -n '1p; /0$/p')],
  [native], [
    cuda_wanted=$(nvidia-smi --query-gpu=compute_cap --format=csv,noheader 2>/dev/null |
                  grep -Ex '@<:@0-9@:>@+\.@<:@0-9@:>@' | tr -d .)
    AS_IF([test -z "$cuda_wanted"], [AC_MSG_ERROR([--with-cuda-arch=native, but nvidia-smi shows no card here.
Name the targets, as in --with-cuda-arch=75,86,90, or leave the option out.])])],
  [cuda_wanted=$(AS_ECHO(["$with_cuda_arch"]) | sed 's/sm_//g' | tr -d . | tr ',;' '  ')])

for cuda_target in $cuda_wanted; do
  AS_ECHO(["$cuda_known"]) | grep -Fqx -e "$cuda_target" && continue
  AS_CASE([$cuda_target],
    [*@<:@!0-9@:>@*], [AC_MSG_ERROR(['$cuda_target' in --with-cuda-arch is not a GPU target.
Give compute capabilities, as in 75,86,90, or native, or all-major.])],
    [5@<:@023@:>@|6@<:@012@:>@|7@<:@02@:>@], [cuda_reason="Maxwell, Pascal and Volta cards need CUDA 12; name it with --with-cuda=DIR"],
    [@<:@1-3@:>@?], [cuda_reason="Cards before Maxwell (sm_50) are not supported"],
    [cuda_reason="Either there is no such card, or it needs a newer toolkit"])
  AC_MSG_ERROR([CUDA $cuda_version cannot build for sm_$cuda_target.
$cuda_reason.
This toolkit builds for: $(echo $cuda_known).])
done
])

# _STARSIEVE_CUDA_EMBEDDED(VARIABLE, KIND, SUFFIX) lists the images of one kind in a dry run of nvcc,
# which is the one place that knows what the flags add up to.
AC_DEFUN([_STARSIEVE_CUDA_EMBEDDED],
  [$1=$(AS_ECHO(["$cuda_output"]) | grep -Eo 'kind=$2,sm=@<:@0-9@:>@+$3,' | tr -cd '0-9\n' | sort -nu | paste -sd, -)])

AC_DEFUN([_STARSIEVE_CUDA_TARGETS], [
_STARSIEVE_CUDA_WANTED
AC_MSG_CHECKING([which GPU targets to embed])
for cuda_target in $(printf '%s\n' $cuda_wanted | sort -nu); do
  NVCC_TARGET_FLAGS="$NVCC_TARGET_FLAGS -gencode arch=compute_$cuda_target,code=sm_$cuda_target"
done
_STARSIEVE_NVCC([$NVCC_TARGET_FLAGS $NVCCFLAGS --dryrun -c],
  [AC_MSG_ERROR([CUDA $cuda_version refuses NVCCFLAGS: $cuda_error
This toolkit builds for: $(echo $cuda_known).])])
_STARSIEVE_CUDA_EMBEDDED([cuda_native], [elf], [@<:@a-z@:>@?])
_STARSIEVE_CUDA_EMBEDDED([cuda_ptx], [ptx])
AS_IF([test -z "$cuda_native$cuda_ptx"], [AC_MSG_ERROR([these flags embed no GPU target])])

# PTX for the highest target is what lets a card that is newer than the toolkit run at all.
cuda_highest=$(AS_ECHO(["$cuda_native,$cuda_ptx"]) | tr , '\n' | sort -n | tail -n 1)
AS_IF([test "${cuda_ptx@%:@@%:@*,}" != "$cuda_highest"], [
  NVCC_TARGET_FLAGS="$NVCC_TARGET_FLAGS -gencode arch=compute_$cuda_highest,code=compute_$cuda_highest"
  cuda_ptx=${cuda_ptx:+$cuda_ptx,}$cuda_highest])
AC_MSG_RESULT([${cuda_native:-no native code}, and PTX for $cuda_ptx])

AC_DEFINE_UNQUOTED([STARSIEVE_CUDA_NATIVE_TARGETS], [$cuda_native],
  [The compute capabilities for which machine code is embedded, ascending.])
AC_DEFINE_UNQUOTED([STARSIEVE_CUDA_PTX_TARGETS], [$cuda_ptx],
  [The compute capabilities for which PTX is embedded, ascending.])
])

AC_DEFUN([_STARSIEVE_CUDA_EMULATOR], [
AC_MSG_CHECKING([for Boost.Context and FFTW, which the emulator needs])
cuda_saved_LIBS=$LIBS
LIBS="-lboost_context -lfftw3f $LIBS"
AC_LINK_IFELSE([AC_LANG_PROGRAM([[#include <boost/context/detail/fcontext.hpp>
#include <fftw3.h>]], [[fftwf_cleanup();
boost::context::detail::jump_fcontext(nullptr, nullptr);]])],
  [have_emulator=yes
   EMULATOR_LIBS="-Wl,--wrap=dlopen,--wrap=dlsym,--wrap=dlclose,--wrap=dlerror -lboost_context -lfftw3f -ldl"],
  [have_emulator="no (it needs Boost.Context and FFTW)"])
LIBS=$cuda_saved_LIBS
AC_MSG_RESULT([$have_emulator])
])
