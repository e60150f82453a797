// What the emulator gives to the code inside a kernel.
#include <cuda_fp16.h>

#include <algorithm>
#include <numeric>

#include "tests/emulator/fixture.h"

namespace starsieve::emulator {
namespace {

using InKernel = Emulated;
using InKernelDeathTest = Emulated;
using Values = std::vector<double>;

TEST_F(InKernel, EveryBlockRunsOnceInAShuffledOrder) {
  const auto take_ticket = [](unsigned* next) { return atomicAdd(next, 1); };
  Values tickets = each_thread({60, 1}, take_ticket, upload<unsigned>({0}));
  Values in_order(60);
  std::iota(in_order.begin(), in_order.end(), 0);
  EXPECT_NE(tickets, in_order);
  std::sort(tickets.begin(), tickets.end());
  EXPECT_EQ(tickets, in_order);
}

TEST_F(InKernel, BarriersOrderSharedMemoryInBlocksOfAnyShape) {
  const auto rotate_thrice = [] {
    const unsigned count = blockDim.x * blockDim.y;
    unsigned value = threadIdx.x + blockDim.x * threadIdx.y;
    for (int round = 0; round < 3; ++round) {
      dynamic_shared<unsigned>()[threadIdx.x + blockDim.x * threadIdx.y] = value;
      __syncthreads();
      value = dynamic_shared<unsigned>()[(threadIdx.x + blockDim.x * threadIdx.y + 1) % count];
      __syncthreads();
    }
    return value;
  };
  for (const dim3 block : {dim3(1), dim3(7, 5), dim3(32, 32)}) {
    const unsigned count = block.x * block.y;
    const Values values = each_thread({2, block, 4096}, rotate_thrice);
    for (unsigned at = 0; at < values.size(); ++at) ASSERT_EQ(values[at], (at + 3) % count);
  }
}

TEST_F(InKernel, BarriersCountVotes) {
  const auto vote = [] {
    const int count = __syncthreads_count(threadIdx.x % 3 == 0);
    const int any = __syncthreads_or(threadIdx.x == 69);
    return 100 * count + 10 * any + __syncthreads_and(threadIdx.x != 5);
  };
  EXPECT_EQ(each_thread({1, 70}, vote), Values(70, 2410));
}

TEST_F(InKernel, ShufflesFollowTheirWidth) {
  EXPECT_EQ(each_thread({1, 8}, [] { return __shfl_sync(0xff, threadIdx.x, 5, 4); }),
            (Values{1, 1, 1, 1, 5, 5, 5, 5}));
  EXPECT_EQ(each_thread({1, 8}, [] { return __shfl_up_sync(0xff, threadIdx.x, 1, 4); }),
            (Values{0, 0, 1, 2, 4, 4, 5, 6}));
  EXPECT_EQ(each_thread({1, 8}, [] { return __shfl_down_sync(0xff, 0.5 * threadIdx.x, 2, 4); }),
            (Values{1, 1.5, 1, 1.5, 3, 3.5, 3, 3.5}));
  EXPECT_EQ(each_thread({1, 8}, [] { return __shfl_xor_sync(0xff, threadIdx.x, 4, 4); }),
            (Values{0, 1, 2, 3, 0, 1, 2, 3}));
}

TEST_F(InKernel, GroupsOfOneWarpWorkApartAndDoNotWaitForLanesThatReturned) {
  const auto by_parity = []() -> unsigned {
    if (threadIdx.x >= 6) return 0;
    if (threadIdx.x % 2 == 0) return __reduce_add_sync(0x55555555, threadIdx.x);
    return __ballot_sync(0xaaaaaaaa, threadIdx.x != 3);
  };
  EXPECT_EQ(each_thread({1, 8}, by_parity), (Values{6, 34, 6, 34, 6, 34, 0, 0}));
  EXPECT_EQ(each_thread({1, 4}, [] { return __match_any_sync(0xf, threadIdx.x / 3); }),
            (Values{7, 7, 7, 8}));
  EXPECT_GT(each_thread({1, 1}, [] { return __shfl_sync(1, 1.0F, 9); })[0], 1e38);
}

__global__ void read_fresh_shared(float* out) {
  __shared__ float fixed[1024];
  out[2 * blockIdx.x] = fixed[blockIdx.x % 2];
  out[2 * blockIdx.x + 1] = *dynamic_shared<float>();
  fixed[0] = fixed[1] = *dynamic_shared<float>() = 1;
}

TEST_F(InKernel, EachBlockFindsItsSharedMemoryPoisoned) {
  float* out = upload(std::vector<float>(6));
  ASSERT_EQ(launch(read_fresh_shared, {3, 1, 4}, out), cudaSuccess);
  for (const float value : download(out, 6)) EXPECT_TRUE(isnan(value));
}

TEST_F(InKernel, SharedMemoryIsLimitedUnlessAKernelOptsIn) {
  auto* out = device_array<float>(2);
  EXPECT_EQ(launch(read_fresh_shared, {1, 1, 44 << 10}, out), cudaSuccess);
  EXPECT_EQ(launch(read_fresh_shared, {1, 1, (44 << 10) + 1}, out), cudaErrorInvalidValue);
  const auto opt_in = [](int bytes) {
    return cudaFuncSetAttribute(read_fresh_shared, cudaFuncAttributeMaxDynamicSharedMemorySize,
                                bytes);
  };
  reset({.cards = {{.capability = 129}}});
  EXPECT_EQ(opt_in(96 << 10), cudaErrorInvalidValue);
  EXPECT_EQ(opt_in(95 << 10), cudaSuccess);
  cudaGetLastError();
  EXPECT_EQ(launch(read_fresh_shared, {1, 1, 95 << 10}, out), cudaSuccess);
  EXPECT_EQ(opt_in(44 << 10), cudaSuccess);
}

TEST_F(InKernel, TexturesFilterWithEightFractionalBits) {
  float* texels = upload<float>({0, 256, 1024, 0, 0, 0, 0, 0, 512, 768, 0, 0, 0, 0, 0, 0});
  cudaResourceDesc resource{};
  resource.resType = cudaResourceTypePitch2D;
  resource.res.pitch2D = {texels, cudaCreateChannelDesc<float>(), 3, 2, 32};
  cudaTextureDesc settings{};
  settings.filterMode = cudaFilterModeLinear;
  cudaTextureObject_t plane = 0;
  ASSERT_EQ(cudaCreateTextureObject(&plane, &resource, &settings, nullptr), cudaSuccess);
  const auto sample = [](cudaTextureObject_t texture) {
    constexpr float2 kPlaces[] = {{1.5, 0.5}, {0.8, 0.5}, {1, 1}, {9, -3}};
    return tex2D<float>(texture, kPlaces[threadIdx.x].x, kPlaces[threadIdx.x].y);
  };
  EXPECT_EQ(each_thread({1, 4}, sample, plane), (Values{256, 77, 384, 1024}));

  resource.resType = cudaResourceTypeLinear;
  resource.res.linear = {texels, cudaCreateChannelDesc<float>(), 12};
  cudaTextureObject_t line = 0;
  ASSERT_EQ(cudaCreateTextureObject(&line, &resource, &settings, nullptr), cudaSuccess);
  const auto fetch = [](cudaTextureObject_t texture) {
    return tex1Dfetch<float>(texture, static_cast<int>(threadIdx.x * threadIdx.x * 2));
  };
  EXPECT_EQ(each_thread({1, 3}, fetch, line), (Values{0, 1024, 0}));
  resource.res.linear.devPtr = texels + 1;
  EXPECT_EQ(cudaCreateTextureObject(&line, &resource, &settings, nullptr), cudaErrorInvalidValue);
}

TEST_F(InKernel, IntrinsicsGiveWhatTheirDocumentationSays) {
  EXPECT_EQ(__brev(0x00000103), 0xc0800000);
  EXPECT_EQ(__byte_perm(0x33221100, 0x77665544, 0x0572), 0x00557722);
  EXPECT_EQ(__funnelshift_r(0x89abcdef, 0x01234567, 48), 0x456789ab);
  EXPECT_EQ(__umul64hi(3ULL << 62, 6), 4);
  EXPECT_EQ(__clz(0) + __ffs(8), 36);
  EXPECT_EQ(__vadd2(0x0001ffff, 0x00010002), 0x00020001);
  EXPECT_EQ(__vaddus4(0x01f000ff, 0x01200001), 0x02ff00ff);
  EXPECT_EQ(__vmaxs2(0x8000'0005, 0x0001'ffff), 0x0001'0005);
  EXPECT_EQ(__vcmpgtu2(0x8000'0005, 0x0001'ffff), 0xffff'0000);
  EXPECT_EQ(__dp4a(0x01ff0203, 0x01020304, 10), 27);
  EXPECT_EQ(__float2int_rn(2.5F) + __float2int_rd(-0.5F) + __float2int_rz(NAN), 1);
  EXPECT_EQ(__float2uint_ru(1e20F), 0xffffffff);
  EXPECT_EQ(sinpif(1'000'000.5F), 1);
  EXPECT_EQ(__sinf(1e-8F), 0);
  EXPECT_EQ(fmaxf(NAN, 1) + fmaxf(2, NAN) + fminf(NAN, 4) + fminf(8, NAN) + fmaxf(-1, 16), 31);
  const __half2 pair = __floats2half2_rn(3, 2048);
  const float2 fused = __half22float2(__hfma2(pair, __float2half2_rn(1), __float2half2_rn(1)));
  EXPECT_EQ(fused.x + fused.y, 4 + 2048);  // 2049 does not fit 11 bits
}

TEST_F(InKernel, FastSinesStayWithinTheHardwaresBound) {
  for (int at = -3141; at <= 3141; ++at) {
    const float angle = static_cast<float>(at) / 1000;
    ASSERT_NEAR(__sinf(angle), sin(double{angle}), exp2(-21.41));
    ASSERT_NEAR(__cosf(angle), cos(double{angle}), exp2(-21.19));
  }
  EXPECT_TRUE(isnan(__sinf(NAN)));
}

TEST_F(InKernelDeathTest, WrongMasksAndBarriersAreNamed) {
  EXPECT_DEATH(each_thread({1, 32}, [] { return __ballot_sync(0xffff, 1); }),
               "thread \\(16,0,0\\): lane 16 is not in its own warp mask");
  EXPECT_DEATH(each_thread({1, 3}, [] { return __ballot_sync(threadIdx.x == 0 ? 3 : 7, 1); }),
               "waits with the warp mask 00000003");
  EXPECT_DEATH(each_thread({1, 64}, [] { return threadIdx.x < 40 ? __syncthreads_or(1) : 0; }),
               "only 40 of 64 threads reach the barrier");
  const auto two_barriers = [] {
    if (threadIdx.x == 0) return __syncthreads_or(1);
    return __syncthreads_or(0);
  };
  EXPECT_DEATH(each_thread({1, 2}, two_barriers), "different barriers");
}

TEST_F(InKernelDeathTest, BadPointersAreCaught) {
  float on_host = 0;
  const auto read = [](const float* values) { return values[threadIdx.x]; };
  EXPECT_DEATH(each_thread({1, 1}, read, &on_host), "argument 2 .* a GPU cannot reach");
  auto* values = device_array<float>(128);
  EXPECT_DEATH(each_thread({1, 129}, read, values), "illegal address|AddressSanitizer");
  const auto read_four = [](const float4* fours) { return fours->x; };
  EXPECT_DEATH(each_thread({1, 1}, read_four, reinterpret_cast<float4*>(values + 2)),
               "not aligned to 16");
  EXPECT_DEATH(*static_cast<volatile float*>(values) = 1,
               "the host touched device memory|AddressSanitizer");
}

}  // namespace
}  // namespace starsieve::emulator
