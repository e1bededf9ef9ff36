#include "grade/control.hpp"

#include <fmt/format.h>

#include "base/hash.hpp"
#include "grade/leaks.hpp"
#include "grade/test_session.hpp"
#include "grade/unit_outcome.hpp"
#include "testgen/unit_build.hpp"

namespace judge::grade {
namespace {

using toolchain::Language;

/// For so long, the reference is not run again for another program that crashes in just the same way.
constexpr Duration kClearedFor = std::chrono::minutes(1);

/// Whether the reference's verdict on a test casts doubt on a student's.
bool excuses(Verdict references, Verdict students, const Problem& problem) {
  if (references == Verdict::AC || references == Verdict::PC) return false;
  // A package's answers do not come from its reference, which may never have worked with today's tools.
  if (problem.package) return references == students;
  // An answer that is wrong would be wrong under any limits.
  if (references == Verdict::TLE) return students == Verdict::TLE;
  return references != Verdict::MLE || is_abrupt(students);
}

std::string last_line_of(const std::string& text) {
  return std::string(trim(std::string_view(text).substr(text.rfind('\n') + 1)));
}

/// The problem's reference, or else an accepted solution, in this kind of language. Empty if it has neither.
fs::path reference_in(const Language& language, const Problem& problem) {
  if (problem.has(Role::reference)) {
    const fs::path& reference = problem.programs.at(Role::reference);
    const auto is_its = [&](const fs::path& file) { return language.owns(file); };
    if (is_its(reference) || (!problem.package && std::ranges::any_of(list_files(reference), is_its)))
      return reference;
  }
  const auto found =
      std::ranges::find_if(problem.accepted, [&](const auto& each) { return language.owns(each.first); });
  return found == problem.accepted.end() ? fs::path() : found->second;
}

/// With no reference to compare with, a test that skipped itself may be one that skips for everybody.
void require_none_skipped(const Result& result, const Language& language) {
  for (const TestResult& test : result.tests) {
    if (!was_skipped(test.judgement)) continue;
    throw Blameless(
        tr("the test {} was skipped, and there is no reference in {} to show that a right program passes it",
           test.name, language.name));
  }
}

/// Nor does anything show which libraries the class was promised, or that this machine has them.
void require_no_library_missing(const Result& result, const Language& language) {
  if (language.missing_library.empty()) return;
  for (const TestResult& test : result.tests) {
    const std::size_t found = test.errors.rfind(language.missing_library);
    if (test.judgement.verdict != Verdict::RE || found == std::string::npos) continue;
    const std::string_view rest =
        first_line(std::string_view(test.errors).substr(found + language.missing_library.size()));
    // The program chose this text, and it may have read a hidden test.
    throw Blameless(tr("the program imports a library or a file that is not here; check its name. Otherwise "
                       "the teacher must install "
                       "it, or add an accepted solution in {} that shows it is not needed, and judge again",
                       language.name),
                    "it is named " + printable(rest.substr(0, rest.find('\'')), 100));
  }
}

}  // namespace

/// A solution of the teacher's, built as the student's program is.
class Control::Reference {
 public:
  Reference(Grader& grader, fs::path path, toolchain::Submission usual, const Language& language)
      : grader_(grader),
        programs_(grader.programs()),
        path_(std::move(path)),
        usual_(std::move(usual)),
        language_(language) {}

  std::string conditions() const { return grader_.conditions({&language_, usual_.files}); }

  /// Throws Blameless if it does not compile, unless that is only for being written in another dialect.
  void require_compiling() {
    if (program_) return;
    const std::string log = build(language_);
    if (program_) return;
    build(*usual_.language);
    if (!program_ && !programs_.problem().package) fail(tr("does not compile"), log);
    // The teacher's code that is built with every program has to suit each dialect that students may choose.
    if (program_ && sources_.has_teachers_code() && !testgen::has_own_error(log, sources_) && !log.empty())
      fail(tr("does not compile"), log);
  }

  /// Nothing for a package's reference that cannot be built here.
  std::optional<TestResult> run(std::size_t test) {
    if (!is_built_) {
      is_built_ = true;
      require_compiling();
    }
    if (!program_) return std::nullopt;
    if (!session_) session_.emplace(programs_, grader_.data(), *program_, Extent::every_test, nullptr);
    return session_->run_one(test);
  }

  /// Throws Blameless if it leaks too, where the teacher's code may be what does.
  void require_no_leak(const Result& result) {
    require_compiling();
    if (!program_ || !sources_.has_teachers_code()) return;
    std::vector<const testgen::Test*> passed;
    for (std::size_t index = 0; index < result.tests.size(); ++index) {
      if (result.tests[index].judgement.credit > 0) passed.push_back(&grader_.data().tests[index]);
    }
    const std::optional<Finding> leak = programs_.engine().machine.among_others(
        [&] { return find_leak(programs_, *built_in_, sources_, passed); });
    if (leak) fail(tr("leaks memory"), leak->message.en);
  }

  [[noreturn]] void fail(const Message& how, const std::string& details) const {
    throw Blameless(tr("the teacher's own {} {} here in {}, so no failure can be held against a student; "
                       "mend the problem or this machine, and judge again",
                       printable(path_.filename().native()), how, language_.name),
                    trim(details));
  }

 private:
  /// Returns the compiler's messages.
  std::string build(const Language& language) {
    Engine& engine = programs_.engine();
    sources_ = programs_.arrange({&language, usual_.files}, testgen::ProblemPrograms::Author::teacher);
    toolchain::Build build =
        engine.machine.among_others([&] { return testgen::build_solution(engine, language, sources_); });
    program_ = std::move(build.program);
    built_in_ = &language;
    return build.log;
  }

  Grader& grader_;
  testgen::ProblemPrograms& programs_;
  fs::path path_;
  /// In the language that the problem's own programs have.
  toolchain::Submission usual_;
  const Language& language_;
  const Language* built_in_ = nullptr;
  bool is_built_ = false;
  toolchain::Sources sources_;
  std::optional<toolchain::Program> program_;
  std::optional<TestSession> session_;
};

void Control::vouch_for(const Result& result, const Language& language) {
  if (result.verdict == Verdict::AC || result.verdict == Verdict::JE) return;
  const testgen::ProblemPrograms& programs = grader_.programs();
  const fs::path path = reference_in(language, programs.problem());
  if (path.empty()) {
    require_none_skipped(result, language);
    require_no_library_missing(result, language);
    return;
  }
  toolchain::Submission usual;
  try {
    usual = programs.read_solution(path);
  } catch (const InputError&) {
    return;  // A package's reference is in a dialect that is not installed, such as Python 2.
  }
  Reference reference(grader_, path, std::move(usual), language);
  if (result.verdict == Verdict::CE) reference.require_compiling();
  vouch_for_tests(result, reference);
  if (result.verdict == Verdict::RV && std::ranges::count(result.findings, kLeak, &Finding::kind) > 0)
    reference.require_no_leak(result);
}

void Control::vouch_for_tests(const Result& result, Reference& reference) {
  const Problem& problem = grader_.programs().problem();
  const std::string conditions = sha256("control " + reference.conditions());
  bool has_ended_abruptly = false;
  for (std::size_t index = 0; index < result.tests.size(); ++index) {
    const TestResult& test = result.tests[index];
    const Verdict verdict = test.judgement.verdict;
    if (verdict == Verdict::AC || verdict == Verdict::SKIP) continue;
    // A library may have gone, or the machine slowed, since the reference passed. So a new kind of crash has
    // it run again, on one test.
    const bool is_first_abrupt = is_abrupt(verdict) && !std::exchange(has_ended_abruptly, true);
    const std::string symptom =
        checksum(conditions + test.digest + std::string(to_string(verdict)) + last_line_of(test.errors));
    const std::optional<Verdict> before = known(conditions, test.digest);
    if (before && !excuses(*before, verdict, problem) && (!is_first_abrupt || was_cleared_lately(symptom)))
      continue;
    const std::optional<TestResult> now = reference.run(index);
    if (!now) return;
    const Judgement& judgement = now->judgement;
    if (judgement.verdict != Verdict::JE) remember(conditions, test.digest, judgement.verdict);
    if (excuses(judgement.verdict, verdict, problem)) {
      reference.fail(tr("gets {} on the test {}", to_string(judgement.verdict), test.name),
                     judgement.message.en + "\n" + now->errors);
    }
    const std::lock_guard lock(mutex_);
    std::erase_if(cleared_, [](const auto& each) { return Clock::now() - each.second > kClearedFor; });
    if (is_first_abrupt) cleared_[symptom] = Clock::now();
  }
}

Control::Verdicts& Control::verdicts_under(const std::string& conditions) {
  const auto [entry, is_new] = verdicts_.try_emplace(conditions);
  if (!is_new) return entry->second;
  for (const auto& [test, name] : grader_.programs().engine().cache.load(conditions).value_or(FileSet())) {
    if (const std::optional<Verdict> verdict = parse_verdict(name)) entry->second[test] = *verdict;
  }
  return entry->second;
}

std::optional<Verdict> Control::known(const std::string& conditions, const std::string& test) {
  const std::lock_guard lock(mutex_);
  const Verdicts& verdicts = verdicts_under(conditions);
  return verdicts.contains(test) ? std::optional(verdicts.at(test)) : std::nullopt;
}

void Control::remember(const std::string& conditions, const std::string& test, Verdict verdict) {
  const std::lock_guard lock(mutex_);
  Verdicts& verdicts = verdicts_under(conditions);
  const auto [entry, is_new] = verdicts.emplace(test, verdict);
  if (!is_new && std::exchange(entry->second, verdict) == verdict) return;
  FileSet names;
  for (const auto& [digest, each] : verdicts) names[digest] = to_string(each);
  grader_.programs().engine().cache.store(conditions, names);
}

bool Control::was_cleared_lately(const std::string& symptom) {
  const std::lock_guard lock(mutex_);
  return cleared_.contains(symptom) && Clock::now() - cleared_.at(symptom) <= kClearedFor;
}

}  // namespace judge::grade
