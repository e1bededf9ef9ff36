#include "report/read_programs.hpp"

#include "report/listing.hpp"

namespace judge::report {
namespace {

constexpr std::size_t kMostWrongOutputs = 20;

}  // namespace

ReadProgram::ReadProgram(const toolchain::Submission& submission, const grade::Result& result)
    : language(submission.language->is_c_or_cpp() ? ".cpp" : submission.language->extensions.front()),
      digest(submission.sha256()),
      compared{{listing_of(submission).substr(0, kLongestCompared.size()), submission.language->syntax}} {
  for (const grade::TestResult& test : result.tests) {
    const Judgement& judged = test.judgement;
    if (judged.verdict == Verdict::WA && judged.difference &&
        compared.wrong_outputs.size() < kMostWrongOutputs)
      compared.wrong_outputs.emplace_back(test.name,
                                          fmt::format("{} {}", judged.difference->actual.first_line,
                                                      join(judged.difference->actual.lines, "\n")));
  }
}

const ReadProgram& ReadPrograms::get(const std::string& name, const std::function<ReadProgram()>& read) {
  if (const auto found = programs_.find(name); found != programs_.end()) return found->second;
  const ReadProgram& program = programs_.emplace(name, read()).first->second;
  size_ += Bytes(std::ssize(program.compared.source.text));
  return program;
}

}  // namespace judge::report
