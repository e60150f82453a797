// What the emulator gives to the host: streams, memory, cuFFT, faults and counters.
#include <cufft.h>
#include <dlfcn.h>
#include <nvtx3/nvToolsExt.h>

#include "tests/emulator/fixture.h"

namespace starsieve::emulator {
namespace {

__global__ void store(float* at, float value) { *at = value; }

class OnHost : public Emulated {
 protected:
  void SetUp() override {
    Emulated::SetUp();
    value = device_array<float>(1);
    cudaMallocHost(&seen, 2 * sizeof(float));
    for (cudaStream_t& stream : streams) cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking);
    cudaEventCreateWithFlags(&event, cudaEventBlockingSync);
  }
  void TearDown() override {
    cudaFreeHost(seen);
    for (cudaStream_t stream : streams) cudaStreamDestroy(stream);
    cudaEventDestroy(event);
    Emulated::TearDown();
  }

  cudaError_t queue_store(float stored, cudaStream_t stream = nullptr) const {
    return launch(store, {1, 1, 0, stream}, value, stored);
  }
  void queue_look(int slot, cudaStream_t stream) const {
    cudaMemcpyAsync(seen + slot, value, sizeof(float), cudaMemcpyDeviceToHost, stream);
  }

  // Bin 1 of the second of two transforms, whose input is an impulse at sample 1.
  float2 transformed_impulse() {
    std::vector<float2> samples(8);
    samples[5] = {2, 0};
    float2* data = upload(samples);
    cufftHandle plan = 0;
    EXPECT_EQ(cufftPlan1d(&plan, 4, CUFFT_C2C, 2), CUFFT_SUCCESS);
    EXPECT_EQ(cufftExecC2C(plan, data, data, CUFFT_FORWARD), CUFFT_SUCCESS);
    cufftDestroy(plan);
    return download(data, 8)[5];
  }

  float* value = nullptr;
  float* seen = nullptr;
  cudaStream_t streams[2] = {};
  cudaEvent_t event = nullptr;
};

TEST_F(OnHost, AStreamRunsOnlyAsFarAsItIsWaitedFor) {
  queue_store(1, streams[0]);
  queue_look(0, streams[0]);
  cudaEventRecord(event, streams[0]);
  queue_look(1, streams[0]);
  EXPECT_EQ(cudaEventQuery(event), cudaErrorNotReady);
  EXPECT_TRUE(isnan(seen[0]));
  cudaEventSynchronize(event);
  EXPECT_EQ(seen[0], 1);
  EXPECT_TRUE(isnan(seen[1]));
  EXPECT_EQ(cudaGetLastError(), cudaSuccess);
}

TEST_F(OnHost, OneStreamSeesAnothersWorkOnlyThroughAnEvent) {
  queue_store(1, streams[0]);
  cudaEventRecord(event, streams[0]);
  queue_look(0, streams[1]);
  cudaStreamWaitEvent(streams[1], event);
  queue_look(1, streams[1]);
  cudaStreamSynchronize(streams[1]);
  EXPECT_TRUE(isnan(seen[0]));
  EXPECT_EQ(seen[1], 1);
}

TEST_F(OnHost, OnlyBlockingStreamsFollowTheDefaultOne) {
  cudaStream_t blocking = nullptr;
  cudaStreamCreate(&blocking);
  cudaMemset(value, 0, sizeof(float));
  queue_look(0, streams[0]);
  cudaStreamSynchronize(streams[0]);
  queue_look(1, blocking);
  cudaStreamSynchronize(blocking);
  cudaStreamDestroy(blocking);
  EXPECT_TRUE(isnan(seen[0]));
  EXPECT_EQ(seen[1], 0);
}

TEST_F(OnHost, PinnedSourcesAreReadLateAndPageableOnesAtOnce) {
  float pageable = 0;
  for (float* source : {seen, &pageable}) {
    *source = 1;
    cudaMemcpyAsync(value, source, sizeof(float), cudaMemcpyHostToDevice);
    *source = 2;
    EXPECT_EQ(download(value, 1)[0], source == seen ? 2 : 1);
  }
}

TEST_F(OnHost, RefusesWhatTheRuntimeRefuses) {
  EXPECT_EQ(cudaMemcpy(seen, value, 8, cudaMemcpyDeviceToHost), cudaErrorInvalidValue);
  EXPECT_EQ(cudaMemcpy(seen, value, 4, cudaMemcpyHostToDevice), cudaErrorInvalidValue);
  EXPECT_EQ(cudaMemset(value, 0, 5), cudaErrorInvalidValue);
  EXPECT_EQ(cudaFree(seen), cudaErrorInvalidValue);
  void* large = nullptr;
  EXPECT_EQ(cudaMalloc(&large, 1000 << 20), cudaErrorMemoryAllocation);
  EXPECT_EQ(cudaSetDevice(1), cudaErrorInvalidDevice);
  for (const LaunchShape& shape :
       {LaunchShape{0, 1}, {1, 1025}, {1, {64, 32}}, {{1, 65536}, 1}, {1, {1, 1, 65}}}) {
    EXPECT_EQ(launch(store, shape, value, 1), cudaErrorInvalidConfiguration);
  }
}

TEST_F(OnHost, CountsTheSameWithTheBodiesSkipped) {
  for (const bool skip : {false, true}) {
    reset({.skip_bodies = skip});
    nvtxRangePushA("stage");
    for (int twice = 0; twice < 2; ++twice)
      ASSERT_EQ(launch(store, {5, 64}, value, 1), cudaSuccess);
    nvtxRangePop();
    queue_look(0, nullptr);
    cudaEventRecord(event);
    cudaEventSynchronize(event);
    cudaDeviceSynchronize();
    EXPECT_EQ(seen[0], skip ? 0 : 1);

    const Counters counted = counters();
    EXPECT_EQ(counted.launches, 2);
    EXPECT_EQ(counted.threads, 640);
    EXPECT_EQ(counted.waits, 2);
    EXPECT_EQ(counted.spinning_waits, 1);
    EXPECT_EQ(counted.bytes_to_host, 4);
    ASSERT_EQ(counted.by_kernel.size(), 1);
    EXPECT_EQ(counted.by_kernel[0].kernel + " in " + counted.by_kernel[0].range, "store in stage");
    EXPECT_EQ(counted.by_kernel[0].threads_each, 320);
  }
}

TEST_F(OnHost, TransformsAreRightUntilAFaultSpoilsThem) {
  const std::pair<Fault, float> outcomes[] = {
      {Fault::none, -2}, {Fault::wrong_peaks, -3}, {Fault::zeros, 0}, {Fault::nothing, 0}};
  for (const auto& [fault, imaginary] : outcomes) {
    set_fault(fault);
    const float2 bin = transformed_impulse();
    EXPECT_EQ(bin.x, fault == Fault::nothing ? 2 : 0);
    EXPECT_EQ(bin.y, imaginary);
  }
  set_fault(Fault::nan);
  EXPECT_TRUE(isnan(transformed_impulse().x));
}

TEST_F(OnHost, APlanNeedsItsWorkAreaAndRoomForItsData) {
  constexpr int kLength = 8192;
  cufftHandle plan = 0;
  std::size_t bytes = 0;
  cufftCreate(&plan);
  cufftSetAutoAllocation(plan, 0);
  ASSERT_EQ(cufftMakePlan1d(plan, kLength, CUFFT_C2C, 2, &bytes), CUFFT_SUCCESS);
  auto* data = device_array<float2>(2 * kLength);
  EXPECT_EQ(cufftExecC2C(plan, data, data, CUFFT_INVERSE), CUFFT_NO_WORKSPACE);
  cufftSetWorkArea(plan, device_array<char>(bytes));
  EXPECT_EQ(cufftExecC2C(plan, data, data + 1, CUFFT_INVERSE), CUFFT_INVALID_VALUE);
  EXPECT_EQ(cufftExecC2C(plan, data, data, CUFFT_INVERSE), CUFFT_SUCCESS);
  cufftDestroy(plan);
}

TEST_F(OnHost, TheLoaderFindsTheEmulatedLibrary) {
  void* library = dlopen("/no/such/folder/libcufft.so.12", RTLD_NOW);
  EXPECT_EQ(dlsym(library, "cufftCreate"), reinterpret_cast<void*>(cufftCreate));
  EXPECT_EQ(dlclose(library), 0);
  set_fault(Fault::no_cufft);
  EXPECT_EQ(dlopen("libcufft.so.12", RTLD_NOW), nullptr);
  EXPECT_NE(dlerror(), nullptr);
}

TEST_F(OnHost, FaultsStartAtTheirLaunch) {
  const std::pair<Fault, cudaError_t> outcomes[] = {
      {Fault::lost, cudaErrorLaunchFailure},
      {Fault::out_of_memory, cudaErrorMemoryAllocation},
      {Fault::busy, cudaErrorDevicesUnavailable},
      {Fault::unsupported, cudaErrorNoKernelImageForDevice}};
  for (const auto& [fault, error] : outcomes) {
    reset({.fault = fault, .fault_from_launch = 2});
    EXPECT_EQ(queue_store(1), cudaSuccess);
    EXPECT_EQ(queue_store(1), error);
    EXPECT_EQ(queue_store(1), error);
  }
}

TEST_F(OnHost, AMissingDriverDiffersFromAnOldOneOnlyInItsVersion) {
  for (const Fault fault : {Fault::no_driver, Fault::old_driver}) {
    set_fault(fault);
    int count = -7;
    int version = -1;
    EXPECT_EQ(cudaGetDeviceCount(&count), cudaErrorInsufficientDriver);
    EXPECT_EQ(count, -7);
    cudaDriverGetVersion(&version);
    EXPECT_EQ(version == 0, fault == Fault::no_driver);
  }
}

}  // namespace
}  // namespace starsieve::emulator
