AC_DEFUN([STARSIEVE_CUDA], [cuda_summary=no])
