#include "grade/grader.hpp"

#include <fmt/core.h>

#include "grade/scoring.hpp"
#include "grade/test_session.hpp"

namespace judge::grade {
namespace {

/// A crash or a broken limit could be the toolchain's or the sandbox's doing, which a self-test would show.
bool could_be_our_fault(const TestResult& test) {
  const Verdict verdict = test.judgement.verdict;
  return verdict == Verdict::RE || verdict == Verdict::TLE || verdict == Verdict::MLE ||
         verdict == Verdict::OLE;
}

Finding unknown_encoding(const std::string& file) {
  return {"unknown-encoding",
          0,
          {fmt::format(
               "the encoding of {} could not be told, so its bytes were compiled as they are; if its Chinese "
               "text matters, judge it again with --encoding gbk",
               printable(file)),
           fmt::format(
               "无法识别 {} 的编码，已按原始字节编译；如果其中的中文影响结果，请加 --encoding gbk 重新评测",
               printable(file))}};
}

}  // namespace

const testgen::TestData& Grader::data() {
  if (!data_) data_ = prepare_test_data(programs_, data_folder_);
  return *data_;
}

Result Grader::grade(const toolchain::Submission& submission, Extent extent) {
  const Problem& problem = programs_.problem();
  const sandbox::Host& host = programs_.engine().host;
  const toolchain::Sources sources = programs_.arrange(submission);
  Result result = blank_result(problem, submission.language->id);
  result.provenance = {.judge_version = std::string(version()),
                       .sandbox = std::string(facts(host.isolation()).name),
                       .sandbox_mechanism = host.mechanism(),
                       .source_sha256 = submission.sha256(),
                       .limits = limits_for(problem.limits, *submission.language)};
  try {
    fill(result, *submission.language, sources, extent);
  } catch (const InputError&) {
    throw;
  } catch (const std::exception& error) {
    Result failed = blank_result(problem, result.language);
    failed.error = error.what();
    failed.provenance = result.provenance;
    return failed;
  }
  if (result.verdict == Verdict::WA || result.verdict == Verdict::CE) {
    for (const std::string& file : sources.undecoded) result.findings.push_back(unknown_encoding(file));
  }
  return result;
}

void Grader::fill(Result& result, const toolchain::Language& language, const toolchain::Sources& sources,
                  Extent extent) {
  Engine& engine = programs_.engine();
  const std::shared_ptr<const toolchain::Toolchain> toolchain = engine.builder.toolchain(language);
  result.provenance.compiler = toolchain->version;
  for (const fs::path& secret : {programs_.problem().folder, data_folder_, engine.cache.folder()}) {
    toolchain::require_hidden(secret, *toolchain);
  }
  result.provenance.tests_sha256 = data().sha256;

  engine.progress("compiling", 0, 0);
  toolchain::Build build = engine.builder.build(language, sources);
  result.compile_log = std::move(build.log);
  result.provenance.compile_command = std::move(build.command);
  if (!build.program) {
    result.verdict = Verdict::CE;
    return;
  }

  programs_.prepare({Role::checker, Role::interactor});
  TestSession(programs_, *data_, *build.program, extent).run(result.tests);
  score(programs_.problem(), result);
  if (result.verdict == Verdict::JE) {
    result.error = fmt::format("test {}: {}", result.deciding_test()->name,
                               result.deciding_test()->judgement.message.en);
  } else if (result.score == 0 || std::ranges::any_of(result.tests, could_be_our_fault)) {
    engine.builder.require_working(language);
  }
}

}  // namespace judge::grade
