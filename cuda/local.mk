include cuda/sources.mk

noinst_LIBRARIES += libcudascreen.a
libcudascreen_a_SOURCES = cuda/cuda_screen.h cuda/launch.cuh cuda/no_cuda.cpp
