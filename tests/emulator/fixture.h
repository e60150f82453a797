// What the emulator's own tests share.
#pragma once

#include <gtest/gtest.h>

#include <vector>

#include "tests/emulator/device.h"
#include "tests/emulator/emulator.h"
// It has to follow device.h.
#include "cuda/kernels/launch.cuh"

namespace starsieve::emulator {

class Emulated : public testing::Test {
 protected:
  void SetUp() override { reset(); }
  void TearDown() override {
    for (void* start : on_device_) cudaFree(start);
    EXPECT_EQ(counters().device_bytes, 0);
  }

  template <typename T>
  T* device_array(std::size_t count) {
    EXPECT_EQ(cudaMalloc(&on_device_.emplace_back(), count * sizeof(T)), cudaSuccess);
    return static_cast<T*>(on_device_.back());
  }

  template <typename T>
  T* upload(const std::vector<T>& values) {
    T* start = device_array<T>(values.size());
    EXPECT_EQ(cudaMemcpy(start, values.data(), values.size() * sizeof(T), cudaMemcpyHostToDevice),
              cudaSuccess);
    return start;
  }

  template <typename T>
  static std::vector<T> download(const T* start, std::size_t count) {
    std::vector<T> values(count);
    EXPECT_EQ(cudaMemcpy(values.data(), start, count * sizeof(T), cudaMemcpyDeviceToHost),
              cudaSuccess);
    return values;
  }

  // What `body`, which has no captures, returns in each thread of the grid.
  template <typename Body, typename... Args>
  std::vector<double> each_thread(const LaunchShape& shape, Body /*body*/, Args... args) {
    const auto kernel = [](double* out, Args... passed) {
      const unsigned thread = threadIdx.x + blockDim.x * threadIdx.y;
      out[blockIdx.x * blockDim.x * blockDim.y + thread] = Body()(passed...);
    };
    const std::size_t count = shape.grid.x * shape.block.x * shape.block.y;
    auto* out = device_array<double>(count);
    EXPECT_EQ(launch(+kernel, shape, out, args...), cudaSuccess);
    return download(out, count);
  }

 private:
  std::vector<void*> on_device_;
};

}  // namespace starsieve::emulator
