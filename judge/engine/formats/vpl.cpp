// The cases of VPL, Moodle's Virtual Programming Lab: lines of TAG=VALUE, where an input or an output runs on
// to the next tag that may follow it.

#include <fmt/format.h>

#include <cctype>
#include <cmath>
#include <numeric>

#include "base/encoding.hpp"
#include "formats/native_draft.hpp"
#include "problem/test_text.hpp"

namespace judge::formats {
namespace {

constexpr std::string_view kVplChecker =
#include "vpl_checker.cpp.inc"
    ;

/// By default VPL shares this out among the cases.
constexpr std::size_t kVplSeconds = 20;

struct VplCase {
  std::string input{};
  /// Any one of them passes.
  Strings outputs{};
  std::string arguments{};
  std::string reduction{};
};

/// In lower case, with nothing but its letters; empty if the line has none.
std::string tag_of(std::string_view line) {
  if (!has_text(line, "=")) return "";
  std::string tag = lowercase(line.substr(0, line.find('=')));
  std::erase_if(tag, [](char byte) { return std::isalpha(byte & 0xff) == 0; });
  return tag;
}

class CaseReader {
 public:
  CaseReader(std::string_view text, std::string name) : rest_(text), name_(std::move(name)) {}

  std::vector<VplCase> read() && {
    while (!rest_.empty()) {
      const std::string_view line = take_line(rest_);
      const std::string tag = tag_of(line);
      if (!tag.empty()) obey(tag, std::string(line.substr(line.find('=') + 1)));
    }
    if (cases_.empty()) decline(name_, "it has no cases");
    return std::move(cases_);
  }

 private:
  VplCase& current() { return cases_.empty() ? cases_.emplace_back() : cases_.back(); }

  /// It ends at `end` if that is set, and otherwise before one of the `next` tags, with a newline.
  std::string take_text(const std::string& first, const std::string& end, std::string_view next) {
    std::string text;
    for (std::string_view line = first;; line = take_line(rest_)) {
      if (!end.empty() && has_text(line, end)) return text += line.substr(0, line.find(end));
      (text += line) += '\n';
      if (rest_.empty() || (end.empty() && contains(words(next), tag_of(first_line(rest_))))) return text;
    }
  }

  void obey(const std::string& tag, const std::string& value) {
    if (tag == "case") {
      cases_.emplace_back();
    } else if (tag == "input") {
      current().input += take_text(value, input_end_, "output gradereduction case");
    } else if (tag == "output") {
      std::string& output =
          current().outputs.emplace_back(take_text(value, output_end_, "input output gradereduction case"));
      if (output_end_.empty()) output.pop_back();
    } else if (tag == "gradereduction") {
      current().reduction = trim(value);
    } else if (tag == "programarguments") {
      current().arguments = trim(value);
    } else if (tag == "inputend" || tag == "outputend") {
      (tag == "inputend" ? input_end_ : output_end_) = trim(value);
    } else if (tag == "expectedexitcode") {
      decline(name_, "VPL passes a case with the expected exit code whatever its output is");
    } else if (tag != "failmessage") {
      decline(name_, "it has the tag " + tag);
    }
  }

  std::string_view rest_;
  std::string name_;
  std::string input_end_;
  std::string output_end_;
  std::vector<VplCase> cases_;
};

/// As NativeDraft::add_groups takes them.
std::vector<double> weights_of(const std::vector<VplCase>& cases, const std::string& name) {
  std::vector<double> weights;
  for (const VplCase& each : cases) {
    double share = 100 / static_cast<double>(cases.size());
    if (!each.reduction.empty()) {
      const auto percent = parse_number<double>(trim(each.reduction.substr(0, each.reduction.size() - 1)));
      if (!each.reduction.ends_with('%') || !percent || !(*percent > 0))
        decline(name, "its grade reduction of " + each.reduction + " is no share of the mark, such as 10%");
      share = *percent;
    }
    weights.push_back(share >= 100 ? 0 : share);
  }
  const double total = std::accumulate(weights.begin(), weights.end(), 0.0);
  if (total > 0 && std::abs(total - 100) > 0.5)
    decline(name, fmt::format("its grade reductions of under 100% come to {:.4g}%, and not to 100%", total));
  return weights;
}

/// The text of an output that must be matched byte for byte; nothing for any other.
std::optional<std::string> exact_text_of(const VplCase& each) {
  const std::string_view text = each.outputs.size() == 1 ? trim(each.outputs.front()) : "";
  if (text.size() < 2 || !text.starts_with('"') || !(text.ends_with("\n\"") || text == "\"\""))
    return std::nullopt;
  return std::string(text.substr(1, text.size() - 2));
}

/// VPL takes quotes only at the start of an argument, and no escapes.
Strings arguments_in(std::string_view line) {
  Strings arguments;
  while (!(line = trim(line)).empty()) {
    const bool is_quoted = line.front() == '"' || line.front() == '\'';
    const std::size_t end = std::min(line.find(is_quoted ? line.front() : ' ', 1), line.size());
    arguments.emplace_back(is_quoted ? line.substr(1, end - 1) : line.substr(0, end));
    line.remove_prefix(std::min(end + 1, line.size()));
  }
  return arguments;
}

void add_neighbours(NativeDraft& draft, const fs::path& folder, const Extensions& extensions) {
  bool has_reference = false;
  for (const fs::path name : files_in(folder)) {
    const std::string stem = lowercase(name.stem().native());
    const std::string extension = lowercase(name.extension().native());
    const auto copy = [&](const std::string& to) {
      draft.files[to] = read_file(folder / name, mebibytes(16));
    };
    if (contains(words("solver solution reference"), stem) && contains(extensions, extension) &&
        !std::exchange(has_reference, true))
      copy("reference" + extension);
    if (contains(words("readme statement description"), stem) && statement_form(name))
      copy("statement" + extension);
    if (contains(words(".png .jpg .jpeg .gif"), extension)) copy(name);
  }
}

NativeDraft draft_of_vpl(const fs::path& file, const std::string& id, const Extensions& extensions) {
  const std::vector<VplCase> cases =
      CaseReader(with_unix_newlines(to_utf8(read_file(file, mebibytes(64)))), id).read();
  const bool is_exact =
      std::ranges::all_of(cases, [](const VplCase& each) { return exact_text_of(each).has_value(); });
  NativeDraft draft{fmt::format("format: 1\ntitle: {}\ntime_limit: {}s\nexit_status: ignore\n{}",
                                yaml_string(id), std::max<std::size_t>(kVplSeconds / cases.size(), 1),
                                is_exact ? "compare: exact\n" : "many_answers: true\n")};
  if (!is_exact) draft.files["checker.cpp"] = kVplChecker;
  const Strings groups = draft.add_groups(weights_of(cases, id));
  for (std::size_t at = 0; at < cases.size(); ++at) {
    const VplCase& each = cases[at];
    if (each.outputs.empty()) decline(id, fmt::format("its case {} has no output", at + 1));
    const std::string test = fmt::format("cases/{}/{}", groups[at], at + 1);
    draft.files[test + ".in"] = each.input;
    draft.files[test + ".ans"] = is_exact ? *exact_text_of(each) : join(each.outputs, "\noutput=") + "\n";
    if (!each.arguments.empty())
      draft.files[test + ".args"] = quoted_arguments(arguments_in(each.arguments)) + "\n";
  }
  if (vpl_files_in(file.parent_path()).size() == 1) add_neighbours(draft, file.parent_path(), extensions);
  return draft;
}

}  // namespace

bool has_vpl_name(const fs::path& file) {
  const std::string name = lowercase(file.filename().native());
  return name.ends_with(".vpl") || name.ends_with(".cases");
}

std::vector<fs::path> vpl_files_in(const fs::path& folder) {
  std::vector<fs::path> files;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
    if (has_vpl_name(entry) && fs::is_regular_file(entry.symlink_status()) &&
        !entry.path().filename().native().starts_with("._"))
      files.push_back(entry);
  }
  std::ranges::sort(files);
  return files;
}

Listed list_vpl(const fs::path& typed, const fs::path& scratch, const Extensions& extensions) {
  const fs::path file = fs::absolute(typed).lexically_normal();
  const bool is_nameless = file.filename() == ".vpl" || file.stem() == "vpl_evaluate";
  const std::string id =
      plain_id((is_nameless ? file.parent_path().filename() : file.stem()).native(), "problem");
  return {.id = id,
          .read = [=] { return read_draft(draft_of_vpl(file, id, extensions), id, scratch, extensions); },
          .drafted_from = "vpl"};
}

}  // namespace judge::formats
