// Small helpers for tests that edit files in memory.
#pragma once

#include <gtest/gtest.h>
#include <zlib.h>

#include <array>
#include <cstdint>
#include <filesystem>
#include <random>
#include <string>
#include <string_view>

#include "engine/base/workunit_header.h"
#include "formats/input_file.h"

namespace starsieve {

inline std::string contents_of(const std::filesystem::path& path) {
  InputFile file(path, 1 << 30);
  std::string bytes;
  std::array<char, 4096> block{};
  while (const std::size_t count = file.read(block)) bytes.append(block.data(), count);
  return bytes;
}

inline std::string test_file(const std::string& name) {
  return contents_of(STARSIEVE_SOURCE_DIR "/testWUs/" + name);
}

inline std::string replace_all(std::string text, std::string_view from, std::string_view to) {
  std::size_t at = text.find(from);
  EXPECT_NE(at, std::string::npos) << from;
  for (; at != std::string::npos; at = text.find(from, at + to.size())) {
    text.replace(at, from.size(), to);
  }
  return text;
}

// Sets the text of the first element of that name.
inline std::string with_value(std::string text, const std::string& name, std::string_view value) {
  const std::size_t start = text.find('<' + name + '>') + name.size() + 2;
  return text.replace(start, text.find("</" + name + '>', start) - start, value);
}

inline std::string without_element(std::string text, const std::string& name) {
  const std::size_t start = text.find('<' + name + '>');
  return text.erase(start, text.find("</" + name + '>', start) + name.size() + 3 - start);
}

inline std::string gzipped(std::string bytes) {
  z_stream stream{};
  deflateInit2(&stream, 1, Z_DEFLATED, MAX_WBITS + 16, 8, Z_DEFAULT_STRATEGY);
  std::string packed(deflateBound(&stream, bytes.size()), '\0');
  stream.next_in = reinterpret_cast<Bytef*>(bytes.data());
  stream.avail_in = static_cast<uInt>(bytes.size());
  stream.next_out = reinterpret_cast<Bytef*>(packed.data());
  stream.avail_out = static_cast<uInt>(packed.size());
  deflate(&stream, Z_FINISH);
  packed.resize(stream.total_out);
  deflateEnd(&stream);
  return packed;
}

// With a few bytes changed, dropped, repeated or added.
inline std::string damaged(std::string bytes, std::uint32_t seed) {
  constexpr std::array kPieces = {"<",  ">",  "&", "<!--", "-->", "\n",
                                  "\r", "e9", "-", "nan",  "<a>"};
  std::mt19937 random(seed);
  for (auto edits = 1 + random() % 3; edits > 0; --edits) {
    const std::size_t at = random() % bytes.size();
    const std::size_t from = random() % bytes.size();
    switch (random() % 4) {
      case 0:
        bytes[at] = static_cast<char>(random());
        break;
      case 1:
        bytes.erase(at, 1 + random() % 40);
        break;
      case 2:
        bytes.insert(at, bytes.substr(from, random() % 80));
        break;
      default:
        bytes.insert(at, kPieces[random() % kPieces.size()]);
    }
  }
  return bytes;
}

// Whether `action` throws an Error whose message holds `cause`.
template <typename Error = InputError, typename Action>
testing::AssertionResult fails_with(std::string_view cause, Action action) {
  try {
    action();
  } catch (const Error& error) {
    if (std::string_view(error.what()).find(cause) != std::string::npos) {
      return testing::AssertionSuccess();
    }
    return testing::AssertionFailure() << "wanted \"" << cause << "\" in: " << error.what();
  }
  return testing::AssertionFailure() << "no error; wanted \"" << cause << '"';
}

}  // namespace starsieve
