#include "search/subject.hpp"

#include "search/run_traits.hpp"

namespace judge::search {
namespace {

using namespace std::chrono_literals;
using variants::Outcome;

constexpr double kLongestRun = 20'000;
constexpr double kPlainRun = 1500;
constexpr double kByte = 0.03;

std::vector<double> constants_in(std::string_view source, syntax::Grammar grammar) {
  std::set<double> found;
  for (const syntax::Token& token : tokenise(source, grammar)) {
    if (token.kind != syntax::Token::Kind::number) continue;
    const auto number = parse_number<double>(token.text.substr(0, token.text.find_first_of("uUlLfF")));
    if (number && *number != 0 && *number != 1) found.insert(*number);
  }
  return {found.begin(), found.end()};
}

}  // namespace

Pace Pace::of(const toolchain::Language& language) {
  if (language.is_python()) return {.run = 100, .step = 0.7, .start = 20'000, .patience = 50ms};
  if (language.has_runtime()) return {.run = 400, .step = 0.02, .start = 200'000, .patience = 150ms};
  return {.run = 300, .step = 0.02, .start = 1000, .patience = 20ms};
}

Subject::Subject(testgen::ProblemPrograms& programs, const toolchain::Submission& submission,
                 toolchain::Program real, variants::Checks checks)
    : programs_(programs),
      real_(std::move(real)),
      pace_(Pace::of(*submission.language)),
      editable_(variants::EditableSubmission::of(programs, submission)),
      constants_(constants_in(source(), submission.language->syntax)) {
  if (editable_) build(checks);
}

void Subject::build(variants::Checks checks) {
  checks_ = checks;
  const syntax::SyntaxTree tree(editable_->source(), editable_->language().syntax);
  probed_.emplace(variants::Variants::probed(*editable_, tree, checks, backstop_));
  if (probed_->numbers().empty()) probed_.reset();
}

const std::vector<variants::Probe>& Subject::probes() const {
  static const std::vector<variants::Probe> kNoProbes;
  return probed_ ? probed_->probes() : kNoProbes;
}

std::size_t Subject::batch_size() const {
  return probed_ ? static_cast<std::size_t>(std::clamp(2 * pace_.start / pace_.run, 100.0, 1000.0)) : 20;
}

Outcome Subject::run_plainly(std::string_view input, Effort& effort) {
  Limits limits = programs_.problem().limits;
  limits.time = std::min<Duration>(limits.time, 300ms);
  limits.output = kLargestProbed;
  if (!plain_) plain_.emplace(programs_, real_, limits);
  const grade::TestRunner::Execution done = plain_->run_unchecked(Fd::sealed(input));
  const Verdict verdict = done.result.judgement.verdict;
  effort.spend(verdict == Verdict::TLE ? static_cast<double>(limits.time.count())
                                       : kPlainRun + pace_.start / 2);
  if (verdict == Verdict::TLE || verdict == Verdict::OLE) return {.end = Outcome::End::stopped};
  if (verdict != Verdict::AC || !done.output) return {};
  return {.end = Outcome::End::ended, .output = done.output.contents()};
}

std::vector<Outcome> Subject::run(const std::vector<std::string_view>& inputs, Effort& effort) {
  std::vector<Outcome> outcomes;
  if (!probed_) {
    for (const std::string_view input : inputs)
      outcomes.push_back(effort.is_spent() ? Outcome{.end = Outcome::End::stopped}
                                           : run_plainly(input, effort));
    return outcomes;
  }
  std::vector<variants::Job> jobs;
  jobs.reserve(inputs.size());
  for (const std::string_view input : inputs) jobs.push_back({0, input});
  // Even if every run is stopped, the batch must not take much more than the effort that is left.
  const double longest =
      std::clamp(2 * effort.left() / static_cast<double>(inputs.size() + 1), 500.0, kLongestRun);
  const auto steps = static_cast<std::int64_t>(longest / pace_.step);
  outcomes = probed_->run(jobs, {5 * pace_.patience, kLargestProbed.size(), steps, /*shares_process=*/true});
  effort.spend(pace_.start);
  for (std::size_t at = 0; at < outcomes.size(); ++at) {
    Outcome& outcome = outcomes[at];
    if (outcome.output.size() >= kLargestProbed.size()) outcome = {.end = Outcome::End::stopped};
    const std::int64_t taken =
        outcome.end == Outcome::End::stopped ? steps : steps_in(probes(), outcome.readings);
    effort.spend(pace_.run + pace_.step * static_cast<double>(taken) +
                 kByte * static_cast<double>(inputs[at].size() + outcome.output.size()));
  }
  return outcomes;
}

void Subject::calibrate(const std::vector<std::string_view>& inputs, Effort& effort,
                        const std::function<bool(std::string_view)>& is_unsound) {
  const auto is_faithful = [&] {
    const std::vector<Outcome> outcomes = run(inputs, effort);
    // The first to end or to fail, and then two more only if that one disagrees.
    int disagreements = 0;
    for (std::size_t at = 0; at < inputs.size() && disagreements < 3; ++at) {
      if (outcomes[at].end == Outcome::End::stopped) continue;
      const Outcome real = run_plainly(inputs[at], effort);
      if (real.end != Outcome::End::ended) continue;
      if (outcomes[at].end == real.end && outcomes[at].output == real.output) return true;
      if (outcomes[at].end != Outcome::End::failed || !is_unsound || !is_unsound(inputs[at])) ++disagreements;
    }
    return disagreements == 0;
  };
  if (!probed_ || is_faithful()) return;
  if (editable_->language().is_c_or_cpp()) build(variants::Checks::lenient);
  if (probed_ && !is_faithful()) probed_.reset();
}

}  // namespace judge::search
