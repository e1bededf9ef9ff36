#include "report/sample_view.hpp"

#include <fmt/format.h>

#include "base/encoding.hpp"
#include "problem/test_text.hpp"

namespace judge::report {
namespace {

constexpr std::size_t kSampleBytesShown = 8192;

Json parts_view(const std::vector<SamplePart>& parts, const std::string& folder) {
  Json list = Json::array();
  for (const SamplePart& part : parts) {
    const std::string_view start =
        std::string_view(part.bytes).substr(0, is_binary(part.bytes) ? 0 : kSampleBytesShown);
    list.push_back({{"heading", view_of(part.heading)},
                    {"text", valid_utf8(start)},
                    {"cut", start.size() < part.bytes.size()},
                    {"file", folder.empty() ? "" : folder + percent_encoded(part.file)}});
  }
  return list;
}

}  // namespace

Sample sample_of(const Problem& problem, std::size_t number, std::string_view input,
                 std::string_view answer) {
  const std::string name = std::to_string(number);
  Invocation given = invocation_of(problem, input);
  Sample sample;
  if (problem.has_calls())
    sample.given.push_back({tr("Sample call {}", name), name + ".call", given.call + "\n"});
  if (!given.arguments.empty())
    sample.given.push_back(
        {tr("Sample arguments {}", name), name + ".args", quoted_arguments(given.arguments) + "\n"});
  if (!given.input.empty() || (sample.given.empty() && given.files.empty()))
    sample.given.push_back({tr("Sample input {}", name), name + ".in", std::move(given.input)});
  for (auto& [file, bytes] : given.files)
    sample.given.push_back(
        {tr("The file {}", file), fmt::format("{}.files/{}", name, file), std::move(bytes)});

  TextParts expected = problem.packs_answers() ? parts_of(answer) : TextParts{std::string(answer)};
  sample.expected.push_back({tr("Sample output {}", name), name + ".ans", std::move(expected.lead)});
  for (auto& [file, bytes] : expected.named) {
    if (file == kExitStatusPart) {
      sample.expected.push_back({tr("Exit status"), name + ".status", std::move(bytes)});
    } else {
      sample.expected.push_back(
          {tr("The file {} afterwards", file), fmt::format("{}.expected/{}", name, file), std::move(bytes)});
    }
  }
  return sample;
}

Json view_of(const Sample& sample, const std::string& folder) {
  return {{"given", parts_view(sample.given, folder)}, {"expected", parts_view(sample.expected, folder)}};
}

std::map<std::string, fs::path> handed_out(const Problem& problem) {
  std::map<std::string, fs::path> files = problem.attachments;
  files.insert(problem.data_files.begin(), problem.data_files.end());
  return files;
}

}  // namespace judge::report
