#include "web/course/problem_checks.hpp"

#include <nlohmann/json.hpp>

#include "authoring/saving.hpp"
#include "authoring/strength_basis.hpp"
#include "base/hash.hpp"
#include "problem/questions.hpp"
#include "web/course/build_stamp.hpp"

namespace judge::web {

Captured run_own_command(Strings arguments) {
  arguments.emplace_back("--json");
  return capture({.program = "/proc/self/exe", .arguments = std::move(arguments), .ends_with_parent = true},
                 std::chrono::minutes(10));
}

void ProblemChecks::start(const fs::path& folder, bool adds_tests, const std::function<void()>& on_news) {
  const std::lock_guard lock(mutex_);
  if (!waiting_.contains(folder)) thread_.run([=, this] { check(folder, on_news); });
  waiting_[folder] |= adds_tests;
}

std::optional<ProblemChecks::Check> ProblemChecks::latest(const fs::path& folder) const {
  const std::lock_guard lock(mutex_);
  if (waiting_.contains(folder)) return Check{.is_running = true};
  return checks_.contains(folder) ? std::optional(checks_.at(folder)) : std::nullopt;
}

Captured ProblemChecks::run_on(const fs::path& folder, Strings arguments) const {
  // One program at a time leaves the other cores to the students.
  append(arguments, {folder.string(), "--jobs", "1"});
  append(arguments, options_);
  Captured done = run_own_command(std::move(arguments));
  for (std::string* text : {&done.output, &done.errors})
    *text = replace_all(*text, (folder.parent_path() / "").native(), "");
  return done;
}

Captured ProblemChecks::strength_of(const fs::path& folder, const Captured& verification) const {
  const auto present_key = [&] {
    return Fingerprint()
        .add("strength")
        .add(build_stamp())
        .add_all(options_)
        .add(authoring::strength_basis(folder, verification.output))
        .hex();
  };
  const std::string key = present_key();
  if (const std::optional<FileSet> kept = cache_.load(key)) return {0, kept->at("report"), ""};
  Captured done = run_on(folder, {"strengthen"});
  // A problem that was saved meanwhile may have been searched in either form.
  if (nlohmann::json::accept(done.output) && present_key() == key)
    cache_.store(key, FileSet{{"report", done.output}});
  return done;
}

void ProblemChecks::check(const fs::path& folder, const std::function<void()>& on_news) {
  using Tone = authoring::CheckFinding::Tone;
  Check check{.is_running = true};
  std::unique_lock starting(mutex_);
  const bool adds_tests = waiting_.extract(folder).mapped();
  checks_[folder] = check;
  starting.unlock();
  const auto tell = [&] {
    const std::lock_guard lock(mutex_);
    checks_[folder] = check;
    on_news();
  };
  tell();
  try {
    if (const Captured added = adds_tests ? run_on(folder, {"strengthen", "--write"}) : Captured();
        added.status > 1)
      check.outcome.findings.push_back(
          {Tone::doubtful, tr("No test could be added."), printable(added.errors)});
    check.version = authoring::version_of(folder);
    const Captured verification = run_on(folder, {"verify"});
    add_verification(verification, check.outcome);
    tell();
    if (!check.outcome.has(Tone::bad) && !fs::exists(folder / kQuestionsFile))
      add_strength(strength_of(folder, verification), check.outcome);
  } catch (const std::exception& error) {
    check.outcome.findings.push_back({Tone::bad, tr("The check did not finish."), printable(error.what())});
  }
  check.is_running = false;
  tell();
}

}  // namespace judge::web
