#include "problem/bank.hpp"

#include "base/unicode.hpp"
#include "problem/native_format.hpp"

namespace judge {
namespace {

constexpr std::size_t kMostTags = 50;
constexpr std::size_t kLongestTag = 60;

}  // namespace

bool BankLabels::has_tag(std::string_view tag) const {
  const std::string wanted = folded(tag);
  return std::ranges::any_of(tags, [&](const std::string& each) { return folded(each) == wanted; });
}

Strings read_tags(const Yaml& value) {
  BankLabels labels;
  for (const std::string& item : value.texts()) {
    for (const std::string& piece : split(replace_all(replace_all(item, "，", ","), "、", ","), ",")) {
      const std::string tag = printable(trim(piece), kLongestTag);
      if (!tag.empty() && !labels.has_tag(tag)) labels.tags.push_back(tag);
      if (labels.tags.size() > kMostTags) value.fail(fmt::format("list at most {}", kMostTags));
    }
  }
  return labels.tags;
}

BankLabels read_labels(const Yaml& root) {
  BankLabels labels;
  if (const auto tags = root.filled("tags")) labels.tags = read_tags(*tags);
  if (const auto level = root.filled("level"))
    labels.level = static_cast<int>(level->integer(1, kHighestLevel));
  if (const auto practice = root.filled("practice")) labels.is_for_practice = practice->boolean();
  return labels;
}

BankEntry read_bank_entry(const fs::path& folder) {
  BankEntry entry{folder.filename(), {printable(folder.filename().native())}};
  try {
    if (!fs::exists(folder / kProblemFile)) return entry;
    const Yaml root = Yaml::load(folder / kProblemFile);
    if (const auto title = root.filled("title")) entry.title = title->message();
    entry.labels = read_labels(root);
  } catch (const std::exception& error) {
    entry.fault = error.what();
  }
  return entry;
}

std::vector<BankEntry> read_bank(const Workspace& workspace) {
  const Strings ids = workspace.problem_ids();
  std::vector<BankEntry> bank;
  bank.reserve(ids.size());
  for (const std::string& id : ids) bank.push_back(read_bank_entry(workspace.problem(id)));
  return bank;
}

}  // namespace judge
