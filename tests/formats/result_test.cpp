// Results, and the output file that they are written to.
#include <fcntl.h>
#include <gtest/gtest.h>
#include <sys/resource.h>
#include <unistd.h>

#include <csignal>
#include <cstdlib>
#include <iterator>
#include <limits>
#include <utility>

#include "formats/result_reader.h"
#include "formats/result_writer.h"
#include "tests/formats/files.h"
#include "tests/formats/properties.h"

namespace starsieve {
namespace {

namespace fs = std::filesystem;

using Signals = std::vector<std::pair<Signal, bool>>;

Signals signals_of(const std::string& bytes, Strictness strictness = Strictness::strict) {
  Signals signals;
  const auto keep = [&](const Signal& signal, bool best) { signals.emplace_back(signal, best); };
  parse_result(bytes, {.on_signal = keep}, strictness);
  return signals;
}

std::string only_bests() {
  const std::string whole = test_file("five_kinds.result");
  return "<result>\n<workunit_header><name>x</name></workunit_header>\n" +
         whole.substr(whole.find("<best_spike>"));
}

class InFolder : public testing::Test {
 protected:
  InFolder() {
    std::string name = testing::TempDir() + "formats é XXXXXX";
    folder = mkdtemp(name.data());
    path = folder / "out";
  }
  ~InFolder() override {
    std::error_code ignored;
    fs::remove_all(folder, ignored);
  }
  std::ptrdiff_t files() const { return std::distance(fs::directory_iterator(folder), {}); }

  fs::path folder;
  fs::path path;
};

using ResultWriting = InFolder;
using Output = InFolder;

TEST_F(ResultWriting, GivesTheLinesOfTheReferenceWorker) {
  const auto body = [](std::string text) {
    text.erase(0, text.find("</workunit_header>"));
    while (text.find("\n\n") != std::string::npos) text = replace_all(text, "\n\n", "\n");
    return text;
  };
  for (const char* name : {"five_kinds.result", "staring.result", "overflow.result"}) {
    const std::string reference = test_file(name);
    const ResultInfo info = parse_result(reference, {});
    SearchState state;
    state.overflowed = info.overflowed;
    ResultWriter writer(path, info.header_xml);
    for (const auto& [signal, best] : signals_of(reference)) {
      if (best) {
        state.best[signal.kind] = BestSignal{signal};
      } else {
        writer.add(signal);
      }
    }
    writer.finish(state);
    const std::string ending =
        info.overflowed ? "<setiathome_version>8.00</setiathome_version>\n</result>\n" : "\n";
    EXPECT_EQ(body(contents_of(path)), body(reference) + ending) << name;
    EXPECT_EQ(read_result(path, {}).overflowed, info.overflowed);
  }
}

TEST_F(ResultWriting, NeverWritesANaN) {
  Signal signal;
  signal.peak_power = std::numeric_limits<double>::quiet_NaN();
  EXPECT_THROW(ResultWriter(path, "").add(signal), std::logic_error);
  EXPECT_EQ(files(), 0);
}

TEST(ResultReading, TellsOverflowsAndBlanks) {
  const ResultInfo overflow = parse_result(test_file("overflow.result"), {});
  EXPECT_TRUE(overflow.overflowed && !overflow.version);
  const ResultInfo staring = parse_result(test_file("staring.result"), {});
  EXPECT_TRUE(staring.blank_best_gaussian && !staring.overflowed && staring.version == 8.0);
  EXPECT_EQ(staring.header.name, "staring");
}

TEST(ResultReading, IsTheSameHoweverItWasSaved) {
  const std::string clean = test_file("tiny.result");
  for (const std::string& variant : {
           gzipped(clean), replace_all(clean, "\n", "\r\n"), replace_all(clean, "\n", ""),
           replace_all(clean, "\n", "<!-- <spike> -->\n\t"),
           "\xEF\xBB\xBF<?xml version=\"1.0\"?>" + clean,
           replace_all(clean, "<mean_power>1<", "<mean_power> +1.0e0 <"),
           replace_all(clean, "<q_pix>0</q_pix>", "<new><freq>1</freq></new>"),
           without_element(clean, "setiathome_version"),  // as version 6 wrote them
       }) {
    EXPECT_TRUE(signals_of(variant) == signals_of(clean)) << variant.substr(0, 99);
  }
}

TEST(ResultReading, NamesWhatIsWrong) {
  const std::string clean = test_file("tiny.result");
  const std::initializer_list<std::pair<std::string, std::string_view>> cases = {
      {"", "empty"},
      {test_file("tiny.wu"), "this is a workunit"},
      {clean.substr(0, clean.find("<best_spike>")), "truncated"},
      {clean.substr(0, clean.find("<q_pix>")), "truncated: the file ends inside <"},
      {clean + clean, "more than one result"},
      {with_value(clean, "peak_power", "nan"), "peak_power is \"nan\""},
      {with_value(clean, "freq", "1,5"), "freq is \"1,5\""},
      {without_element(clean, "chirp_rate"), "chirp_rate is missing"},
      {replace_all(clean, "<q_pix>0</q_pix>", "<freq>0</freq>"), "a second <freq>"},
      {replace_all(clean, "<best_spike>", "best_spike>"), "garbled: </best_spike>"},
      {replace_all(only_bests(), "\n  </pot>", ",256</pot>"), "pot is not"},
  };
  for (const auto& test : cases)
    EXPECT_TRUE(fails_with(test.second, [&] { signals_of(test.first); }));
  EXPECT_EQ(signals_of(with_value(clean, "peak_power", "nan"), Strictness::lax).size(),
            signals_of(clean).size());
}

TEST(ResultProperty, EveryTruncationIsRefused) {
  const std::string whole = only_bests();
  for (std::size_t size = 0; size < whole.size(); ++size) {
    ASSERT_FALSE(check_result_properties(whole.substr(0, size))) << size;
  }
}

TEST(ResultProperty, DamageIsRefusedOrHarmless) {
  const std::string clean = only_bests();
  int accepted = 0;
  for (std::uint32_t seed = 0; seed < 3000; ++seed) {
    accepted += check_result_properties(damaged(clean, seed)) ? 1 : 0;
  }
  EXPECT_GT(accepted, 50);
  EXPECT_LT(accepted, 2950);
}

TEST_F(Output, ReplacesAFileOnlyOnCommitAndKeepsItsMode) {
  constexpr fs::perms kPrivate = fs::perms::owner_read | fs::perms::owner_write;
  write_file(path, "old");
  fs::permissions(path, kPrivate);
  OutputFile(path).write(std::string(1 << 20, 'x'));
  OutputFile first(path);
  OutputFile second(path);
  first.write("first");
  second.write("second");
  EXPECT_EQ(contents_of(path), "old");
  second.commit();
  first.commit();
  EXPECT_EQ(contents_of(path), "first");
  EXPECT_EQ(fs::status(path).permissions(), kPrivate);
  EXPECT_EQ(files(), 1);
}

TEST_F(Output, LeavesNoPileOfDraftsAfterKills) {
  write_file(path, "old");
  const auto die_writing = [&] {
    OutputFile file(path);
    file.write(std::string(1 << 20, 'x'));
    std::raise(SIGKILL);
  };
  for (int kill = 0; kill < 3; ++kill)
    EXPECT_EXIT(die_writing(), testing::KilledBySignal(SIGKILL), "");
  EXPECT_EQ(contents_of(path), "old");
  EXPECT_LE(files(), 2);
  write_file(folder / ".out.0.part", "left by a kill just before the rename");
  write_file(path, "new");
  EXPECT_EQ(files(), 1);
}

TEST_F(Output, NeverCommitsAfterAFailedWrite) {
  write_file(path, "old");
  rlimit usual{};
  getrlimit(RLIMIT_FSIZE, &usual);
  const rlimit small = {1000, usual.rlim_max};
  const auto handler = std::signal(SIGXFSZ, SIG_IGN);
  OutputFile file(path);
  setrlimit(RLIMIT_FSIZE, &small);
  const auto failed =
      fails_with<OutputError>("too large", [&] { file.write(std::string(1 << 20, 'x')); });
  setrlimit(RLIMIT_FSIZE, &usual);
  std::signal(SIGXFSZ, handler);
  EXPECT_TRUE(failed);
  EXPECT_TRUE(fails_with<OutputError>("too large", [&] { file.commit(); }));
  EXPECT_EQ(contents_of(path), "old");
}

TEST_F(Output, WritesThroughLinksAndDescriptors) {
  fs::create_symlink("target", path);
  write_file(path, "one");
  const int log = open((folder / "target").c_str(), O_WRONLY | O_APPEND);
  write_file("/dev/fd/" + std::to_string(log), " two");
  close(log);
  EXPECT_TRUE(fs::is_symlink(path));
  EXPECT_EQ(contents_of(folder / "target"), "one two");
}

TEST_F(Output, NamesWhatCannotBeWritten) {
  const auto refused = [](const fs::path& where, std::string_view cause) {
    return fails_with<OutputError>(cause, [&] { write_file(where, "x"); });
  };
  fs::create_symlink("out", path);
  EXPECT_TRUE(refused(path, "symbolic links"));
  EXPECT_TRUE(refused(folder, "Is a directory"));
  EXPECT_TRUE(refused(folder / "none" / "out", "none/out: cannot write: No such file"));
  if (fs::is_character_file("/dev/full")) {
    EXPECT_TRUE(refused("/dev/full", "No space left"));
  }
  write_file("/dev/null", "x");
  EXPECT_TRUE(fs::is_character_file("/dev/null"));
}

}  // namespace
}  // namespace starsieve
