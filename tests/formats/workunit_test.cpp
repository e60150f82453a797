#include "formats/workunit.h"

#include <gtest/gtest.h>

#include <cstdint>
#include <random>
#include <tuple>
#include <utility>

#include "formats/sixbit_text.h"
#include "formats/workunit_writer.h"
#include "tests/formats/files.h"
#include "tests/formats/properties.h"

namespace starsieve {
namespace {

testing::AssertionResult workunit_refused(const std::string& bytes, std::string_view cause,
                                          const Overrides& overrides = {}) {
  return fails_with(cause, [&] { parse_workunit(bytes, overrides); });
}

std::string trim_line_ends(const std::string& text) {
  std::string trimmed;
  for (const char c : text) {
    while (c == '\n' && trimmed.ends_with(' ')) trimmed.pop_back();
    trimmed += c;
  }
  return trimmed;
}

std::string workunit_of(const std::vector<Sample>& samples, int bits, DataEncoding encoding) {
  static const WorkunitHeader kTiny = parse_workunit(test_file("tiny.wu")).header;
  WorkunitHeader header = kTiny;
  header.nsamples = std::ssize(samples);
  header.wu_bits_per_sample = bits;
  header.coords.resize(1);
  return format_workunit(header_to_xml(header), samples, encoding);
}

TEST(Samples, FollowTheLayoutOfEachDepth) {
  constexpr float kOuter = 3.335875F;
  using Samples = std::vector<Sample>;
  EXPECT_EQ(unpack_samples("\x80\x1B", 8, 2),
            (Samples{{1, 1}, {1, -1}, {-1, 1}, {-1, -1}, {-1, -1}, {-1, -1}, {-1, -1}, {1, -1}}));
  EXPECT_EQ(unpack_samples("\xF0\x1B", 4, 4),
            (Samples{{1, kOuter}, {-kOuter, -1}, {-kOuter, -kOuter}, {kOuter, kOuter}}));
  EXPECT_EQ(unpack_samples("\xF0\x18", 2, 8), (Samples{{-6.5, 0.5}, {7.5, -7.5}}));
  EXPECT_EQ(unpack_samples("\x80\x05", 1, 16), (Samples{{5, -128}}));
}

TEST(Samples, PackToTheNearestLevelAndClip) {
  const std::vector<Sample> samples = {{0.2F, -2.1F}, {2.3F, -1e9F}, {1e9F, -0.6F}};
  const auto requantised = [&](int bits) {
    return unpack_samples(pack_samples(samples, bits), samples.size(), bits);
  };
  using Samples = std::vector<Sample>;
  EXPECT_EQ(requantised(2), (Samples{{1, -1}, {1, -1}, {1, -1}}));
  EXPECT_EQ(requantised(4), (Samples{{1, -1}, {3.335875F, -3.335875F}, {3.335875F, -1}}));
  EXPECT_EQ(requantised(8), (Samples{{0.5, -2.5}, {2.5, -7.5}, {7.5, -0.5}}));
  EXPECT_EQ(requantised(16), (Samples{{0, -2}, {2, -128}, {127, -1}}));
}

TEST(Sixbit, PutsTheLowestBitsFirst) { EXPECT_EQ(encode_sixbit("\x81\x30\x10"), "\n!\"#$\n"); }

TEST(Workunit, ReadsFieldsByTheirPath) {
  const WorkunitHeader header = parse_workunit(test_file("tiny.wu")).header;
  EXPECT_EQ(header.name, "tiny");
  EXPECT_EQ(header.receiver_name, "synthetic");
  EXPECT_EQ(header.sample_rate, 152.587890625);  // not the recorder's
  EXPECT_EQ(header.wu_bits_per_sample, 4);
  EXPECT_EQ(header.coords.at(1).time, 2460008.25015534);
  EXPECT_EQ(header.analysis.chirps.at(1).fft_len_flags, 1016);
}

TEST(Workunit, IsTheSameHoweverItWasSaved) {
  const std::string clean = test_file("tiny.wu");
  const Workunit expected = parse_workunit(clean);
  const std::size_t data = clean.find("<data ");
  const auto in_header = [&](std::string_view from, std::string_view to) {
    return replace_all(clean.substr(0, data), from, to) + clean.substr(data);
  };
  for (const std::string& variant : {
           gzipped(clean),
           gzipped(clean.substr(0, 999)) + gzipped(clean.substr(999)),
           replace_all(clean, "\n", "\r\n"),
           replace_all(clean, "\n", "\r"),
           replace_all(clean, "\n", "\n\t"),
           replace_all(clean, "\n", "\n  "),
           replace_all(clean, "\n", "\n\n"),
           "\xEF\xBB\xBF<?xml version=\"1.0\"?>\n<!-- <result> -->\n" + clean + "<!-- end -->",
           in_header("\n", ""),
           in_header("\n", " # a < b & c\n"),
           in_header("\n", "<!-- <nsamples>8</nsamples> <data length=1> -->\n"),
           in_header("<workunit>", "<workunit><app_name>x</app_name><flag/>"),
           with_value(clean, "nsamples", "\n +1.6384E+04 "),
           with_value(clean, "nsamples", "016384.0 # a remark"),
           with_value(clean, "nsamples", "16<!-- -->3<![CDATA[84]]>"),
           with_value(clean, "true_angle_range", "5e-1"),
           with_value(clean, "chirp_limit", ".050"),
           replace_all(clean, "length=11096 encoding=\"x-setiathome\"",
                       "encoding = 'x-setiathome' length=\"1\""),
       }) {
    const Workunit read = parse_workunit(variant);
    EXPECT_EQ(read.header_xml, expected.header_xml);
    EXPECT_TRUE(read.samples == expected.samples && read.warnings.empty()) << variant.substr(0, 99);
  }
}

TEST(Workunit, GetsTrimmedSpacesBackWithAWarning) {
  const std::vector<Sample> silence(1000);  // all spaces, so that whole lines vanish
  for (const std::string& clean :
       {test_file("tiny.wu"), workunit_of(silence, 16, DataEncoding::text)}) {
    const Workunit read = parse_workunit(trim_line_ends(clean));
    EXPECT_TRUE(read.samples == parse_workunit(clean).samples);
    ASSERT_EQ(read.warnings.size(), 1);
    EXPECT_NE(read.warnings[0].find("trailing spaces"), std::string::npos);
  }
}

TEST(Workunit, MayLackItsLastGroupAsProductionOnesDo) {
  std::vector<Sample> samples(96,
                              {-9, -9});  // a line of spaces, which shows that none were trimmed
  samples.resize(256, {1, 1});
  std::string bytes = workunit_of(samples, 4, DataEncoding::text);
  bytes.erase(bytes.find("\n</data>") - 4, 4);
  bytes = replace_all(bytes, "length=176", "length=172");
  // Found by fitting the powers that SETI@home's worker reports for such workunits.
  constexpr float kOuter = 3.335875F;
  const std::vector<Sample> expected = {
      {1, 1}, {-kOuter, kOuter}, {-1, -kOuter}, {kOuter, -kOuter}, {kOuter, -1}};
  for (const std::string& saved :
       {bytes, trim_line_ends(bytes), replace_all(bytes, "\n", "   \n")}) {
    const Workunit read = parse_workunit(saved);
    EXPECT_EQ(std::vector<Sample>(read.samples.end() - 5, read.samples.end()), expected);
    EXPECT_EQ(read.warnings.empty(), saved == bytes);
  }
  EXPECT_TRUE(workunit_refused(bytes.erase(bytes.find("\n</data>") - 4, 4), "truncated data"));
}

TEST(Workunit, NamesWhatIsWrongWithTheFile) {
  const std::string text = test_file("tiny.wu");
  const std::string binary = test_file("tracking_8bit.wu");
  const std::size_t line = text.find('\n', text.find("<data ") + 2000) + 1;
  std::string bad_checksum = gzipped(text);
  bad_checksum[bad_checksum.size() - 6] ^= 1;
  std::string unindented = trim_line_ends(test_file("large_tracking.wu"));
  while (unindented.find("\n ") != std::string::npos)
    unindented = replace_all(unindented, "\n ", "\n");
  const std::initializer_list<std::pair<std::string, std::string_view>> cases = {
      {"", "empty"},
      {"\x89PNG\r\n", "not a workunit"},
      {"\xFF\xFE<", "UTF-16"},
      {test_file("tiny.result"), "this is a result"},
      {text.substr(0, text.find("<coords>")), "truncated: the file ends inside <data_desc>"},
      {text.substr(0, line), "truncated: the file ends inside <data>"},
      {text + text, "more than one workunit"},
      {binary.substr(0, 30000), "of the 65536 bytes"},
      {replace_all(binary, "\n", "\r\n"), "line ends"},
      {replace_all(binary, "length=65536", "length=1e15"), "limit"},
      {gzipped(text).substr(0, 3000), "gzip stream is truncated"},
      {bad_checksum, "gzip stream is garbled"},
      {gzipped("<workunit>" + std::string(3 << 20, ' ')), "limit"},
      {std::string(text).erase(line + 5, 1), "63 characters"},
      {std::string(text).insert(line + 5, "A"), "65 characters"},
      {std::string(text).erase(line, 65), "nsamples is 16384"},
      {std::string(text).replace(line, 1, "a"), "byte 0x61"},
      {unindented, "spaces at their starts"},
      {replace_all(text, "x-setiathome", "base64"), "\"base64\""},
      {replace_all(text, "<autocorr_thresh>", "autocorr_thresh>"), "garbled: </autocorr_thresh>"},
      {replace_all(text, "<chirps>", "<max_signals>7</max_signals><chirps>"), "given twice"},
      {without_element(text, "workunit_header"), "<workunit_header> is missing"},
      {without_element(text, "chirps"), "chirp_parameter_t"},
      {without_element(text, "base"), "subband_desc/base is missing"},
  };
  for (const auto& [bytes, cause] : cases) EXPECT_TRUE(workunit_refused(bytes, cause));
}

TEST(Workunit, NamesEverySettingThatIsMissingOrNoNumber) {
  const std::string clean = test_file("tiny.wu");
  for (const std::string_view setting : setting_names()) {
    const std::string name(setting);
    const bool in_file = name != "autocorr_min_delay_bins" && name.find("tone") == name.npos;
    if (!in_file) continue;
    for (const char* value : {"nan", "inf", "-1", "1e300", "1e999", "1,5", "two"}) {
      EXPECT_TRUE(workunit_refused(with_value(clean, name, value), name)) << value;
    }
    if (name.starts_with("autocorr_") || name == "gauss_null_chi_sq_thresh") {
      EXPECT_NO_THROW(parse_workunit(without_element(clean, name)));
    } else {
      EXPECT_TRUE(workunit_refused(without_element(clean, name), name + " is missing"));
    }
  }
}

TEST(Workunit, NamesEachValueThatTheSearchCannotRunOn) {
  const std::string clean = test_file("tiny.wu");
  const std::initializer_list<std::pair<const char*, const char*>> cases = {
      {"nsamples", "0"},
      {"nsamples", "4"},
      {"nsamples", "16777217"},
      {"nsamples", "100.5"},
      {"beam_width", "0"},
      {"center", "0"},
      {"ifft_len", "0"},
      {"wu_bits_per_sample", "6"},
      {"chirp_resolution", "0"},
      {"gauss_pot_length", "3"},
      {"gauss_pot_length", "1025"},
      {"max_signals", "0"},
      {"pulse_thresh", "0.9"},
      {"triplet_thresh", "1"},
      {"spike_thresh", "0"},
      {"gauss_chi_sq_thresh", "0"},
      {"pulse_beams", "0"},
      {"pot_overlap_factor", "1.1"},
      {"pulse_min", "0"},
      {"bsmooth_boxcar_length", "513"},
      {"analysis_fft_lengths", "4"},
      {"true_angle_range", "1e-300"},
      {"dec", "1e9"},
  };
  for (const auto& [name, value] : cases) {
    EXPECT_TRUE(workunit_refused(with_value(clean, name, value), name)) << value;
  }
}

TEST(Overrides, ChangeTheStructAndTheText) {
  const Workunit read = parse_workunit(
      with_value(test_file("tiny.wu"), "spike_thresh", "nan"),
      {"spike_thresh=1", "spike_thresh = 2.5e1", "chirp_limit=2", "autocorr_min_delay_bins=20"});
  for (const WorkunitHeader& header :
       {read.header, header_from_element(parse_header_xml(read.header_xml), HeaderGaps::refuse)}) {
    EXPECT_EQ(header.analysis.spike_thresh, 25);
    EXPECT_EQ(header.analysis.autocorr_min_delay_bins, 20);
    EXPECT_EQ(header.analysis.chirps.at(0).chirp_limit, 2);
    EXPECT_EQ(header.analysis.chirps.at(1).chirp_limit, 2);
  }
}

TEST(Overrides, AreRefusedWithTheReason) {
  const std::string clean = test_file("tiny.wu");
  EXPECT_TRUE(workunit_refused(clean, "spike_thresh, spikes_per_spectrum", {"spike=1"}));
  EXPECT_TRUE(workunit_refused(clean, "FIELD=VALUE", {"spike_thresh"}));
  EXPECT_TRUE(workunit_refused(clean, "not a whole number", {"max_signals=1.5"}));
  EXPECT_TRUE(workunit_refused(clean, "max_signals is 0", {"max_signals=0"}));
}

TEST(HeaderXml, KeepsUnknownElementsAndHostileTextAsText) {
  std::string bytes = with_value(test_file("tiny.wu"), "name",
                                 "&lt;spike&gt;&#10;\x1B[2J caf\xE9 & " + std::string(600, 'x'));
  bytes = replace_all(bytes, "<subband_desc>",
                      "<spike><peak_power>9</peak_power></spike><mine a=1>7</mine><subband_desc>");
  EXPECT_TRUE(check_workunit_properties(with_value(bytes, "true_angle_range", "1e-7")));
  const Workunit read = parse_workunit(with_value(bytes, "true_angle_range", "1e-7"));
  EXPECT_EQ(read.header.name, "<spike> ?[2J café & " + std::string(600, 'x'));
  EXPECT_EQ(parse_header_xml(read.header_xml).find("name")->text, read.header.name);
  EXPECT_NE(read.header_xml.find("\n  <mine>7</mine>\n"), std::string::npos);
  EXPECT_NE(read.header_xml.find("<true_angle_range>0.0000001<"), std::string::npos);
}

TEST(WorkunitProperty, AnySamplesSurviveWritingAndEditors) {
  std::mt19937 random(1);
  for (int trial = 0; trial < 200; ++trial) {
    const int bits = 2 << trial % 4;
    const std::size_t count = 8 + random() % 700;
    std::string packed(packed_size(count, bits), '\0');
    const auto one_in = 1 + random() % 40;  // sparse data has many spaces
    for (char& byte : packed) byte = static_cast<char>(random() % one_in == 0 ? random() : 0);
    const std::vector<Sample> samples = unpack_samples(packed, count, bits);
    const std::string text = workunit_of(samples, bits, DataEncoding::text);
    for (const std::string& bytes : {workunit_of(samples, bits, DataEncoding::binary), text,
                                     replace_all(trim_line_ends(text), "\n", "\r\n")}) {
      ASSERT_TRUE(parse_workunit(bytes).samples == samples) << "trial " << trial;
    }
  }
}

TEST(WorkunitProperty, EveryTruncationIsRefused) {
  for (const DataEncoding encoding : {DataEncoding::text, DataEncoding::binary}) {
    const std::string plain = workunit_of(std::vector<Sample>(64, {1, 2}), 16, encoding);
    for (const std::string& whole : {plain.substr(0, plain.size() - 1), gzipped(plain)}) {
      for (std::size_t size = 0; size < whole.size(); ++size) {
        ASSERT_FALSE(check_workunit_properties(whole.substr(0, size))) << size;
      }
    }
  }
}

TEST(WorkunitProperty, DamageIsRefusedOrHarmless) {
  const std::string clean = workunit_of(std::vector<Sample>(256, {1, -3}), 4, DataEncoding::text);
  int accepted = 0;
  for (std::uint32_t seed = 0; seed < 2000; ++seed) {
    accepted += check_workunit_properties(damaged(clean, seed)) ? 1 : 0;
  }
  EXPECT_GT(accepted, 50);
  EXPECT_LT(accepted, 1950);
}

}  // namespace
}  // namespace starsieve
