#include "sources/page.h"

#include <string_view>
#include <utility>

#include "formats/output_file.h"
#include "sources/page_data.h"
#include "sources/spelling.h"

namespace starsieve::sources {
namespace {

// local.mk makes this of the files under page/.
constexpr std::string_view kTemplate =
#include "sources/page.inc"
    ;

constexpr std::size_t kMostBlanks = 2000;

class Page : public Output {
 public:
  Page(const std::filesystem::path& path, PageOptions options)
      : file_(path), options_(std::move(options)), selection_(options_.most_signals) {}

  void add(const GroupedResult& grouped) override {
    selection_.add(grouped, data_.results.size());
    for (const Signal& blank : grouped.blanks) {
      if (data_.blanks.size() < kMostBlanks) data_.blanks.emplace_back(data_.results.size(), blank);
    }
    data_.results.push_back(grouped.result);
    GroupCounts& counts = data_.group_counts.emplace_back();
    for (const Group& group : grouped.grouping.groups)
      ++counts[static_cast<std::size_t>(group.verdict)];
  }

  void finish(std::vector<std::string>& problems) override {
    data_.title = options_.title;
    data_.rows = selection_.take();
    for (const Row& row : data_.rows) {
      if (row.leads) data_.sources.push_back(row.source.get());
    }
    data_.workunits_given = !options_.workunits.empty();
    data_.waterfalls = draw_waterfalls(data_.sources, data_.results, options_.workunits,
                                       options_.most_waterfalls, problems);
    data_.problems = problems;

    file_.write(page_with(kTemplate, to_json(data_)));
    file_.commit();
  }

 private:
  OutputFile file_;
  const PageOptions options_;
  Selection selection_;
  PageData data_;
};

}  // namespace

std::unique_ptr<Output> make_page(const std::filesystem::path& path, PageOptions options) {
  return std::make_unique<Page>(path, std::move(options));
}

}  // namespace starsieve::sources
