#include "sources/page.h"

#include <string_view>
#include <utility>

#include "formats/output_file.h"
#include "sources/page_data.h"
#include "sources/strength.h"

namespace starsieve::sources {
namespace {

// local.mk makes this of the files under page/.
constexpr std::string_view kTemplate =
#include "sources/page.inc"
    ;
constexpr std::string_view kDataMark = "@DATA@";

GroupCounts count_groups(const std::vector<Group>& groups) {
  GroupCounts counts;
  for (const Group& group : groups) {
    if (group.interference) {
      ++counts.interference;
    } else {
      ++(group.strength >= kClearOfNoise ? counts.candidates : counts.faint);
    }
  }
  return counts;
}

class Page : public Output {
 public:
  Page(const std::filesystem::path& path, PageOptions options)
      : file_(path), options_(std::move(options)), selection_(options_.most_signals) {}

  void add(const GroupedResult& grouped) override {
    selection_.add(grouped, data_.results.size());
    data_.results.push_back(grouped.result);
    data_.group_counts.push_back(count_groups(grouped.grouping.groups));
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

    const std::size_t mark = kTemplate.find(kDataMark);
    file_.write(kTemplate.substr(0, mark));
    file_.write(to_json(data_));
    file_.write(kTemplate.substr(mark + kDataMark.size()));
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
