// Hand-ins that would be judged under the same conditions are one program, and are judged once. Its result is
// stored under the digest of those conditions, headed by the plan of the tests. A later run uses it as it is
// if the plan is the same, and otherwise hands it to the grader, which runs only the tests that differ.

#include "intake/class_grader.hpp"

#include <set>

#include "base/hash.hpp"
#include "explain/explain.hpp"
#include "explain/missed_failures.hpp"
#include "grade/record.hpp"
#include "grade/scoring.hpp"

namespace judge::intake {
namespace {

constexpr const char* kExplained = ".explained";

}  // namespace

std::optional<std::string> failure_of_flags(Engine& engine, toolchain::Language language) {
  const auto failure_of = [&](const toolchain::Language& tried) -> std::string {
    try {
      engine.builder.require_working(tried);
      return "";
    } catch (const Error& error) {
      return error.what();
    }
  };
  const toolchain::Language& usual = engine.languages.named(language.id);
  language.install.clear();
  const std::string failure = language.flags == usual.flags ? "" : failure_of(language);
  if (failure.empty() || !failure_of(usual).empty()) return std::nullopt;
  return "change the assignment's flags for " + language.id + ". With them, " + failure;
}

ClassGrader::ClassGrader(Engine& engine, const AssignmentFile& assignment,
                         const std::vector<fs::path>& data_folders,
                         const std::vector<DownloadedHandIn>& hand_ins, fs::path store)
    : engine_(engine), assignment_(assignment), store_(std::move(store)) {
  for (std::size_t task = 0; task < assignment.tasks.size(); ++task) {
    problem_programs_.emplace_back(engine, assignment.tasks[task].problem);
    data_.push_back(&graders_.emplace_back(problem_programs_.back(), data_folders[task]).data());
    plans_.push_back(graders_.back().plan());
  }
  std::map<std::string, std::size_t> by_conditions;
  for (const DownloadedHandIn& hand_in : hand_ins) {
    Program program = program_for(hand_in);
    const auto [known, is_new] = by_conditions.emplace(program.conditions, distinct_.size());
    if (is_new) distinct_.push_back(std::move(program));
    program_of_.push_back(known->second);
  }
}

ClassGrader::Program ClassGrader::program_for(const DownloadedHandIn& hand_in) {
  try {
    return {&hand_in, graders_[hand_in.task].conditions(hand_in.submission)};
  } catch (const Error& error) {
    return {.hand_in = &hand_in, .conditions = sha256(hand_in.files.front()), .error = error.what()};
  }
}

void ClassGrader::grade(bool fresh) {
  std::vector<Program*> pending;
  std::set<std::size_t> tasks;
  for (Program& program : distinct_) {
    if (fresh) fs::remove(store_ / (program.conditions + kExplained));
    if (!fresh && use_stored(program, program.conditions, plans_[program.hand_in->task])) continue;
    pending.push_back(&program);
    tasks.insert(program.hand_in->task);
  }
  // Compile the checker first. If it fails, the teacher gets one error, and not a JE for every student.
  for (const std::size_t task : tasks) problem_programs_[task].prepare({Role::checker, Role::interactor});
  judged_ = pending.size();
  screen(pending);
  engine_.parallelism.share_out("grading", pending.size(), [&](std::size_t index, const Parallelism& share) {
    Program& program = *pending[index];
    const DownloadedHandIn& hand_in = *program.hand_in;
    grade::Result result =
        grade::blank_result(problem_programs_[hand_in.task].problem(), hand_in.submission.language->id);
    result.error = program.error;
    if (program.error.empty()) {
      const auto earlier = fresh ? std::nullopt : load(program.conditions);
      result = graders_[hand_in.task].grade(hand_in.submission, grade::Extent::unless_slow,
                                            earlier ? &earlier->second : nullptr, share);
    }
    save(program, program.conditions, plans_[hand_in.task], result);
  });
}

void ClassGrader::screen(const std::vector<Program*>& programs) {
  std::map<const toolchain::Language*, std::vector<toolchain::Sources>> by_language;
  for (const Program* program : programs) {
    const DownloadedHandIn& hand_in = *program->hand_in;
    if (!program->error.empty() || hand_in.submission.language->screen.empty()) continue;
    try {
      by_language[hand_in.submission.language].push_back(
          problem_programs_[hand_in.task].arrange(hand_in.submission));
    } catch (const toolchain::Unsuitable&) {
      continue;  // Grading it says why.
    }
  }
  for (const auto& [language, sources] : by_language) engine_.builder.screen(*language, sources);
}

void ClassGrader::explain(const std::vector<std::size_t>& hand_ins, std::uint64_t seed) {
  std::map<std::size_t, std::set<std::size_t>> by_task;
  for (const std::size_t hand_in : hand_ins) {
    const Program& program = distinct_[program_of_[hand_in]];
    if (program.summary.verdict != Verdict::JE && !program.hand_in->submission.language->is_answers())
      by_task[program.hand_in->task].insert(program_of_[hand_in]);
  }
  for (const auto& [task, chosen] : by_task) explain_task(task, chosen, seed);
}

void ClassGrader::explain_task(std::size_t task, const std::set<std::size_t>& chosen, std::uint64_t seed) {
  testgen::ProblemPrograms& programs = problem_programs_[task];
  const bool hides = assignment_.disclosure != marks::Disclosure::all;
  Fingerprint fingerprint;
  fingerprint.add(plans_[task])
      .add(std::to_string(seed))
      .add(hides ? "hidden" : "shown")
      .add(programs.problem().description);
  for (const Role role : {Role::reference, Role::generator, Role::validator})
    fingerprint.add(programs.fingerprint(role));
  const std::string key = fingerprint.hex();
  std::deque<toolchain::Submission> as_judged;
  std::vector<const toolchain::Submission*> panel;
  Strings members{key};
  for (const std::size_t index : chosen) {
    if (programs.problem().has(Role::reference) || panel.size() == search::kLargestPanel) break;
    if (distinct_[index].summary.verdict != Verdict::AC) continue;
    const toolchain::Reading reading = load(distinct_[index].name).value().second.reading;
    panel.push_back(&as_judged.emplace_back(distinct_[index].hand_in->submission.read_as(reading)));
    members.push_back(distinct_[index].conditions);
  }
  const auto is_accepted = [](const Program* program) { return program->summary.verdict == Verdict::AC; };
  const auto key_of = [&](const Program& program) {
    return is_accepted(&program) ? sha256(join(members, " ")) : key;
  };

  std::vector<Program*> pending;
  for (const std::size_t index : chosen) {
    Program& program = distinct_[index];
    if (!use_stored(program, program.conditions + kExplained, key_of(program))) pending.push_back(&program);
  }
  if (pending.empty()) return;
  const search::HiddenTests hidden = hides ? search::HiddenTests(graders_[task]) : search::HiddenTests();
  const auto fresh_cases = std::make_shared<repair::FreshCases>();
  std::optional<explain::MissedFailures> missed;
  if (std::ranges::any_of(pending, is_accepted)) missed.emplace(programs, panel, seed);
  engine_.parallelism.share_out(
      "explaining", pending.size(), [&](std::size_t index, const Parallelism& share) {
        Program& program = *pending[index];
        grade::Result result = load(program.name).value().second;
        const toolchain::Submission submission = program.hand_in->submission.read_as(result.reading);
        explain::add_explanation(graders_[task], submission, result, {seed, hidden, share, fresh_cases});
        if (const auto finding = is_accepted(&program) ? missed->of(submission, share) : std::nullopt)
          result.findings.push_back(*finding);
        save(program, program.conditions + kExplained, key_of(program), result);
      });
}

void ClassGrader::remove_unused_results() const {
  std::set<std::string> wanted;
  for (const Program& program : distinct_) wanted.insert(program.conditions);
  std::error_code absent;
  for (const fs::path& file : fs::directory_iterator(store_, absent)) {
    if (!wanted.contains(file.stem())) fs::remove(file, absent);
  }
}

grade::Result ClassGrader::result(std::size_t hand_in) const {
  const std::string& name = distinct_[program_of_[hand_in]].name;
  auto stored = load(name);
  if (!stored) throw Error((store_ / name).string() + " has been removed or damaged; grade again");
  return std::move(stored->second);
}

std::optional<std::pair<std::string, grade::Result>> ClassGrader::load(const std::string& name) const {
  const std::string bytes = read_or_empty(store_ / name);
  const Strings heading = words(first_line(bytes));
  const std::string_view record = std::string_view(bytes).substr(bytes.find('\n') + 1);
  if (heading.size() != 2 || heading[1] != checksum(record)) return std::nullopt;
  std::optional<grade::Result> result = grade::decode(record);
  if (!result) return std::nullopt;
  return std::pair(heading[0], std::move(*result));
}

bool ClassGrader::use_stored(Program& program, const std::string& name, const std::string& key) const {
  const auto stored = load(name);
  if (!stored || stored->first != key || stored->second.verdict == Verdict::JE) return false;
  program.name = name;
  program.summary = marks::summarise(stored->second);
  return true;
}

void ClassGrader::save(Program& program, const std::string& name, const std::string& key,
                       const grade::Result& result) const {
  const std::string record = grade::encode(result);
  // An explanation holds a copy of the result that it was made for.
  if (name == program.conditions) fs::remove(store_ / (name + kExplained));
  write_atomically(store_ / name, key + " " + checksum(record) + "\n" + record);
  program.name = name;
  program.summary = marks::summarise(result);
}

}  // namespace judge::intake
