#include "classroom/judging.hpp"

#include <set>

#include "base/hash.hpp"
#include "grade/record.hpp"
#include "grade/scoring.hpp"
#include "search/explain.hpp"

namespace judge::classroom {
namespace {

constexpr const char* kExplained = ".explained";

/// The compiler's first error, less its place.
std::string first_error(const std::string& log) {
  for (const std::string& line : split(log, "\n")) {
    const std::size_t at = lowercase(line).find("error: ");
    if (at != std::string::npos) return printable(line.substr(at + 7), 200);
  }
  return printable(first_line(log), 200);
}

/// The last name of an exception in what a program wrote as it crashed.
std::string exception_in(const std::string& errors) {
  const Strings names = split(errors, " \t\n:.,;()'\"");
  const auto found = std::find_if(names.rbegin(), names.rend(), [](const std::string& name) {
    return (name.ends_with("Error") || name.ends_with("Exception") || name.ends_with("_error") ||
            name == "out_of_range" || name == "invalid_argument") &&
           name.size() < 60;
  });
  return found == names.rend() ? "" : printable(*found);
}

}  // namespace

Outcome outcome_of(const grade::Result& result) {
  Outcome outcome{.verdict = result.verdict, .findings = result.findings, .provenance = result.provenance};
  if (result.verdict == Verdict::AC) outcome.share = 1;
  if (result.max_score > 0) outcome.share = result.score / result.max_score;
  for (std::uint32_t index = 0; index < result.tests.size(); ++index) {
    const Verdict verdict = result.tests[index].judgement.verdict;
    if (verdict != Verdict::AC && verdict != Verdict::SKIP) outcome.failed.push_back(index);
  }
  if (const grade::TestResult* const test = result.deciding_test()) {
    outcome.complaint = test->judgement.message;
    if (result.verdict == Verdict::RE) outcome.exception = exception_in(test->errors);
  }
  if (result.verdict == Verdict::CE) outcome.complaint = {first_error(result.compile_log)};
  if (result.verdict == Verdict::JE) outcome.complaint = {result.error};
  return outcome;
}

Judging::Judging(Engine& engine, const Assignment& assignment, const std::vector<fs::path>& data_folders,
                 const std::vector<HandIn>& hand_ins, fs::path store)
    : engine_(engine), assignment_(assignment), store_(std::move(store)) {
  for (std::size_t task = 0; task < assignment.tasks.size(); ++task) {
    programs_.emplace_back(engine, assignment.tasks[task].problem);
    data_.push_back(&graders_.emplace_back(programs_.back(), data_folders[task]).data());
    plans_.push_back(graders_.back().plan());
  }
  std::map<std::string, std::size_t> by_conditions;
  for (const HandIn& hand_in : hand_ins) {
    Job job = job_for(hand_in);
    const auto [known, is_new] = by_conditions.emplace(job.conditions, jobs_.size());
    if (is_new) jobs_.push_back(std::move(job));
    job_of_.push_back(known->second);
  }
}

Judging::Job Judging::job_for(const HandIn& hand_in) {
  try {
    return {&hand_in, graders_[hand_in.task].conditions(hand_in.submission)};
  } catch (const Error& error) {
    return {.hand_in = &hand_in, .conditions = sha256(hand_in.files.front()), .error = error.what()};
  }
}

void Judging::grade(bool fresh) {
  std::vector<Job*> pending;
  std::set<std::size_t> tasks;
  for (Job& job : jobs_) {
    if (fresh) fs::remove(store_ / (job.conditions + kExplained));
    if (!fresh && recall(job, job.conditions, plans_[job.hand_in->task])) continue;
    pending.push_back(&job);
    tasks.insert(job.hand_in->task);
  }
  // A checker that does not compile is the teacher's to mend, and not a thousand JEs.
  for (const std::size_t task : tasks) programs_[task].prepare({Role::checker, Role::interactor});
  judged_ = pending.size();
  engine_.share_out("grading", pending.size(), [&](std::size_t index) {
    Job& job = *pending[index];
    const HandIn& hand_in = *job.hand_in;
    grade::Result result =
        grade::blank_result(programs_[hand_in.task].problem(), hand_in.submission.language->id);
    result.error = job.error;
    if (job.error.empty()) {
      const auto earlier = fresh ? std::nullopt : load(job.conditions);
      result = graders_[hand_in.task].grade(hand_in.submission, grade::Extent::unless_slow,
                                            earlier ? &earlier->second : nullptr);
    }
    keep(job, job.conditions, plans_[hand_in.task], result);
  });
}

void Judging::explain(const std::vector<std::size_t>& hand_ins, std::uint64_t seed) {
  const bool hides = assignment_.disclosure != Disclosure::all;
  Strings keys;
  for (std::size_t task = 0; task < programs_.size(); ++task) {
    Fingerprint key;
    key.add(plans_[task]).add(std::to_string(seed)).add(hides ? "hidden" : "shown");
    for (const Role role : {Role::reference, Role::generator, Role::validator})
      key.add(programs_[task].fingerprint(role));
    keys.push_back(key.hex());
  }
  std::set<std::size_t> chosen;
  for (const std::size_t hand_in : hand_ins) chosen.insert(job_of_[hand_in]);
  std::vector<Job*> pending;
  std::map<std::size_t, search::Secrets> secrets;
  for (const std::size_t index : chosen) {
    Job& job = jobs_[index];
    const std::size_t task = job.hand_in->task;
    if (job.outcome.verdict == Verdict::JE || recall(job, job.conditions + kExplained, keys[task])) continue;
    pending.push_back(&job);
    if (!secrets.contains(task)) secrets[task] = hides ? search::Secrets(graders_[task]) : search::Secrets();
  }
  engine_.share_out("explaining", pending.size(), [&](std::size_t index) {
    Job& job = *pending[index];
    const std::size_t task = job.hand_in->task;
    grade::Result result = load(job.name).value().second;
    search::explain(graders_[task], job.hand_in->submission, result, seed, secrets.at(task));
    keep(job, job.conditions + kExplained, keys[task], result);
  });
}

void Judging::forget_the_rest() const {
  std::set<std::string> wanted;
  for (const Job& job : jobs_) wanted.insert(job.conditions);
  std::error_code absent;
  for (const fs::path& file : fs::directory_iterator(store_, absent)) {
    if (!wanted.contains(file.stem())) fs::remove(file, absent);
  }
}

grade::Result Judging::result(std::size_t hand_in) const {
  const std::string& name = jobs_[job_of_[hand_in]].name;
  auto stored = load(name);
  if (!stored) throw Error((store_ / name).string() + " has been removed or damaged; grade again");
  return std::move(stored->second);
}

std::optional<std::pair<std::string, grade::Result>> Judging::load(const std::string& name) const {
  const std::string bytes = read_or_empty(store_ / name);
  const Strings heading = words(first_line(bytes));
  const std::string_view record = std::string_view(bytes).substr(bytes.find('\n') + 1);
  if (heading.size() != 2 || heading[1] != checksum(record)) return std::nullopt;
  std::optional<grade::Result> result = grade::decode(record);
  if (!result) return std::nullopt;
  return std::pair(heading[0], std::move(*result));
}

bool Judging::recall(Job& job, const std::string& name, const std::string& key) const {
  const auto stored = load(name);
  if (!stored || stored->first != key || stored->second.verdict == Verdict::JE) return false;
  job.name = name;
  job.outcome = outcome_of(stored->second);
  return true;
}

void Judging::keep(Job& job, const std::string& name, const std::string& key,
                   const grade::Result& result) const {
  const std::string record = grade::encode(result);
  // An explanation holds a copy of the result that it was made for.
  if (name == job.conditions) fs::remove(store_ / (name + kExplained));
  write_atomically(store_ / name, key + " " + checksum(record) + "\n" + record);
  job.name = name;
  job.outcome = outcome_of(result);
}

}  // namespace judge::classroom
