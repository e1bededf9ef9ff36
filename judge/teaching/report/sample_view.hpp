#pragma once

#include "problem/problem.hpp"
#include "report/view.hpp"

namespace judge::report {

/// One piece of a sample, as a page shows it and as a student saves it.
struct SamplePart {
  Message heading{};
  /// Such as "1.in" or "1.files/data.txt".
  std::string file{};
  std::string bytes{};
};

struct Sample {
  std::vector<SamplePart> given{};
  std::vector<SamplePart> expected{};
};

/// `number` counts the samples from 1.
Sample sample_of(const Problem& problem, std::size_t number, std::string_view input, std::string_view answer);

/// For sample.html. Each part links to its file beneath `folder`, unless that is empty.
Json view_of(const Sample& sample, const std::string& folder);

/// The problem's attachments, and the files that its runs find in their folder.
std::map<std::string, fs::path> handed_out(const Problem& problem);

}  // namespace judge::report
