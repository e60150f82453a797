// A recording is refused with an InputError, or else it gives workunits that a worker can read.
#include <unistd.h>

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <fstream>
#include <string>
#include <string_view>

#include "formats/workunit_writer.h"
#include "recordings/splitter.h"

namespace starsieve {
namespace {

struct SeenEnough {};

struct FuzzFolder {
  FuzzFolder() { std::filesystem::create_directory(path); }
  ~FuzzFolder() { std::filesystem::remove_all(path); }

  std::filesystem::path write(const std::string& name, std::string_view bytes) const {
    std::ofstream(path / name, std::ios::binary) << bytes;
    return path / name;
  }

  std::filesystem::path path =
      std::filesystem::temp_directory_path() / ("starsieve-fuzz-" + std::to_string(getpid()));
};

// Most of the time would go into samples, so only the first workunit's are made.
void split_some(const std::filesystem::path& path, const SplitOptions& options) {
  constexpr int kMostReads = 64;
  int reads = 0;
  SplitHandlers handlers;
  handlers.progress = [&](double, std::optional<double>) {
    if (++reads > kMostReads) throw SeenEnough();
  };
  handlers.take = [](SplitWorkunit&& workunit) {
    try {
      format_workunit(workunit.header_xml, workunit.packed, DataEncoding::binary);
    } catch (const InputError& error) {
      throw std::logic_error(error.what());
    }
    throw SeenEnough();
  };
  try {
    Splitter(path, options).run(path.parent_path(), handlers);
  } catch (const InputError&) {
    return;
  } catch (const SeenEnough&) {
    return;
  }
}

// JSON is SigMF's metadata. The length chooses the flags, so that a seed is a plain recording.
void try_recording(std::string_view bytes) {
  static const FuzzFolder kFolder;
  static const std::filesystem::path kData = kFolder.write("sky.sigmf-data", [] {
    std::string samples(1 << 14, '\0');
    for (std::size_t i = 0; i < samples.size(); ++i) samples[i] = static_cast<char>(i * i / 7);
    return samples;
  }());
  SplitOptions options;
  if (bytes.size() % 8 != 1) options.depth = Depth::quick;
  if (bytes.size() % 3 == 0) options.flags = {.frequency = 1e9, .time = 1e9};
  split_some(kFolder.write(bytes.starts_with('{') ? "sky.sigmf-meta" : "sky", bytes), options);
}

}  // namespace
}  // namespace starsieve

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  starsieve::try_recording({reinterpret_cast<const char*>(data), size});
  return 0;
}
