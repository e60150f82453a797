// Texture objects, and the arrays that may stand behind them.
#include "tests/emulator/device/textures.h"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <deque>

#include "tests/emulator/runtime/cards.h"
#include "tests/emulator/runtime/machine.h"
#include "tests/emulator/runtime/memory.h"

// Also describes the linear or pitched memory behind a texture.
struct cudaArray {
  void* start = nullptr;
  cudaChannelFormatDesc format{};
  std::size_t width = 0;
  std::size_t height = 0;  // 0 for one dimension
  std::size_t pitch = 0;

  std::size_t texel_bytes() const { return (format.x + format.y + format.z + format.w) / 8; }
  char* at(std::size_t x_bytes, std::size_t y) const {
    return static_cast<char*>(start) + y * pitch + x_bytes;
  }
};

namespace starsieve::emulator {
namespace {

constexpr std::size_t kMostTexels = std::size_t{1} << 27;  // over linear memory
constexpr std::size_t kMostTextureSide = 65000;            // that every supported card allows

struct Texture {
  cudaResourceType type;
  cudaArray texels;
  cudaTextureDesc settings;
  bool destroyed = false;
};

// An object is its position here, plus one.
std::deque<Texture>& textures() {
  static auto& all = *new std::deque<Texture>;
  return all;
}

const Texture& texture_for(cudaTextureObject_t object, std::size_t bytes) {
  if (object - 1 >= textures().size()) die("%llu is no texture object", object);
  const Texture& texture = textures()[object - 1];
  if (texture.destroyed) die("the texture object has been destroyed");
  if (bytes != texture.texels.texel_bytes()) die("the texture's texels are not %zu bytes", bytes);
  return texture;
}

cudaArray texels_of(const cudaResourceDesc& resource) {
  if (resource.resType == cudaResourceTypeArray) return *resource.res.array.array;
  if (resource.resType == cudaResourceTypePitch2D) {
    const auto& plane = resource.res.pitch2D;
    return {plane.devPtr, plane.desc, plane.width, plane.height, plane.pitchInBytes};
  }
  const auto& line = resource.res.linear;
  cudaArray texels{line.devPtr, line.desc, 0, 0, line.sizeInBytes};
  texels.width = line.sizeInBytes / std::max<std::size_t>(texels.texel_bytes(), 1);
  return texels;
}

bool is_allowed(const Texture& texture) {
  const cudaArray& texels = texture.texels;
  const std::size_t rows = std::max<std::size_t>(texels.height, 1);
  const bool is_float = texels.format.f == cudaChannelFormatKindFloat;
  const std::size_t most = texture.type == cudaResourceTypeLinear ? kMostTexels : kMostTextureSide;
  return texels.width > 0 && texels.width <= most && texels.height <= kMostTextureSide &&
         texels.width * texels.texel_bytes() <= texels.pitch &&
         place_of(texels.start, texels.pitch * rows) == Place::device &&
         reinterpret_cast<std::uintptr_t>(texels.start) % kTextureAlignment == 0 &&
         (texture.type != cudaResourceTypePitch2D || texels.pitch % kTexturePitchAlignment == 0) &&
         (is_float || texture.settings.filterMode == cudaFilterModePoint);
}

// The two texels along one axis, which are -1 outside a border, and the weight of the second.
struct Neighbours {
  long texel[2];
  float weight;
};

Neighbours neighbours(const cudaTextureDesc& settings, int axis, float coordinate, long size) {
  const bool filters = settings.filterMode == cudaFilterModeLinear;
  double position = std::isnan(coordinate) ? 0 : coordinate;
  if (settings.normalizedCoords != 0) position *= static_cast<double>(size);
  position = std::clamp(position, -1e9, 1e9);
  if (filters) position = std::rint((position - 0.5) * 256) / 256;  // 8 fractional bits
  const auto first = static_cast<long>(std::floor(position));
  Neighbours found{{first, first + 1}, filters ? static_cast<float>(position - first) : 0};

  const cudaTextureAddressMode mode = settings.addressMode[axis];
  for (long& texel : found.texel) {
    if (texel >= 0 && texel < size) continue;
    if (mode == cudaAddressModeBorder) {
      texel = -1;
    } else if (mode == cudaAddressModeClamp || settings.normalizedCoords == 0) {
      texel = std::clamp(texel, 0L, size - 1);
    } else {
      const long period = mode == cudaAddressModeWrap ? size : 2 * size;
      texel = (texel % period + period) % period;
      if (texel >= size) texel = period - 1 - texel;
    }
  }
  return found;
}

void read_texel(const cudaArray& texels, long x, long y, void* out, std::size_t bytes) {
  if (x < 0 || y < 0) {
    std::memset(out, 0, bytes);
  } else {
    std::memcpy(out, texels.at(x * bytes, y), bytes);
  }
}

}  // namespace

void fetch_texel(cudaTextureObject_t object, int index, void* out, std::size_t bytes) {
  const Texture& texture = texture_for(object, bytes);
  if (texture.type != cudaResourceTypeLinear) die("tex1Dfetch reads only linear memory");
  const bool inside = static_cast<std::size_t>(index) < texture.texels.width;
  read_texel(texture.texels, inside ? index : -1, 0, out, bytes);
}

void sample_texture(cudaTextureObject_t object, int dimensions, float x, float y, void* out,
                    std::size_t bytes) {
  const Texture& texture = texture_for(object, bytes);
  const cudaArray& texels = texture.texels;
  if (texture.type == cudaResourceTypeLinear) die("linear memory can be read only by tex1Dfetch");
  if (dimensions != (texels.height == 0 ? 1 : 2)) die("the texture is not %dD", dimensions);
  const Neighbours across = neighbours(texture.settings, 0, x, static_cast<long>(texels.width));
  const Neighbours down =
      dimensions == 1 ? Neighbours{{0, 0}, 0}
                      : neighbours(texture.settings, 1, y, static_cast<long>(texels.height));
  if (texture.settings.filterMode == cudaFilterModePoint) {
    return read_texel(texels, across.texel[0], down.texel[0], out, bytes);
  }
  float sum[4] = {};
  for (int corner = 0; corner < 2 * dimensions; ++corner) {
    const float weight = (corner % 2 == 1 ? across.weight : 1 - across.weight) *
                         (corner / 2 == 1 ? down.weight : 1 - down.weight);
    float texel[4] = {};
    read_texel(texels, across.texel[corner % 2], down.texel[corner / 2], texel, bytes);
    for (int channel = 0; channel < 4; ++channel) sum[channel] += weight * texel[channel];
  }
  std::memcpy(out, sum, bytes);
}

}  // namespace starsieve::emulator

using namespace starsieve::emulator;

cudaChannelFormatDesc cudaCreateChannelDesc(int x, int y, int z, int w,
                                            cudaChannelFormatKind kind) {
  return {x, y, z, w, kind};
}

cudaError_t cudaCreateTextureObject(cudaTextureObject_t* object, const cudaResourceDesc* resource,
                                    const cudaTextureDesc* settings,
                                    const cudaResourceViewDesc* view) {
  return runtime_call([&] {
    const Texture texture{resource->resType, texels_of(*resource), *settings};
    const cudaChannelFormatDesc& format = texture.texels.format;
    const bool converts = settings->readMode != cudaReadModeElementType ||
                          (format.f == cudaChannelFormatKindFloat && format.x != 32);
    if (view != nullptr || converts) return cudaErrorNotSupported;
    if (!is_allowed(texture)) return cudaErrorInvalidValue;
    textures().push_back(texture);
    *object = textures().size();
    return cudaSuccess;
  });
}

cudaError_t cudaDestroyTextureObject(cudaTextureObject_t object) {
  return releasing_call([&] {
    if (object - 1 < textures().size()) textures()[object - 1].destroyed = true;
    return cudaSuccess;
  });
}

cudaError_t cudaMallocArray(cudaArray_t* array, const cudaChannelFormatDesc* format,
                            std::size_t width, std::size_t height, unsigned /*flags*/) {
  cudaArray made{nullptr, *format, width, height};
  made.pitch = width * made.texel_bytes();
  const cudaError_t error = cudaMalloc(&made.start, made.pitch * std::max<std::size_t>(height, 1));
  if (error == cudaSuccess) *array = new cudaArray(made);
  return error;
}

cudaError_t cudaFreeArray(cudaArray_t array) {
  const cudaError_t error = cudaFree(array != nullptr ? array->start : nullptr);
  delete array;
  return error;
}

cudaError_t cudaMemcpy2DToArray(cudaArray_t to, std::size_t x_bytes, std::size_t y,
                                const void* from, std::size_t pitch, std::size_t width,
                                std::size_t height, cudaMemcpyKind kind) {
  return cudaMemcpy2D(to->at(x_bytes, y), to->pitch, from, pitch, width, height, kind);
}

cudaError_t cudaMemcpy2DToArrayAsync(cudaArray_t to, std::size_t x_bytes, std::size_t y,
                                     const void* from, std::size_t pitch, std::size_t width,
                                     std::size_t height, cudaMemcpyKind kind, cudaStream_t stream) {
  return cudaMemcpy2DAsync(to->at(x_bytes, y), to->pitch, from, pitch, width, height, kind, stream);
}
