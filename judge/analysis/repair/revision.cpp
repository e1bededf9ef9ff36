#include "repair/revision.hpp"

#include <cmath>
#include <numeric>

#include "base/hash.hpp"

namespace judge::repair {
namespace {

/// Of the variants that come nearer to the first failing case's answer without reaching it.
constexpr std::size_t kMostNearer = 20;
constexpr int kShareAmongMany = 20;
/// An edit outside any function takes a compilation to itself, so it waits for this many others.
constexpr double kCostOfOwnCompilation = 0.6;

int line_of(const SyntaxTree& tree, const Splice& splice) {
  return 1 + static_cast<int>(std::ranges::count(tree.source.substr(0, splice.begin), '\n'));
}

/// The same for one edit in any revision that has not changed its lines.
std::string wording_of(const SyntaxTree& tree, const Edit& edit) {
  std::string wording;
  for (const Splice& splice : edit.splices) {
    const std::size_t start = splice.begin == 0 ? 0 : tree.source.rfind('\n', splice.begin - 1) + 1;
    wording += fmt::format("{} {} {} {}\n{}\n", edit.line, splice.begin - start, splice.end - start,
                           first_line(tree.source.substr(start)), splice.text);
  }
  return wording;
}

/// The line that printed the first byte that differs from the answer; 0 if none did.
int line_of_first_difference(const Case& given, const Outcome& outcome) {
  const auto place = static_cast<std::size_t>(std::ranges::mismatch(outcome.output, given.answer).in1 -
                                              outcome.output.begin());
  const auto write =
      std::ranges::find_if(outcome.trace.writes, [&](const Trace::Write& each) { return each.end > place; });
  return write == outcome.trace.writes.end() ? 0 : write->line;
}

}  // namespace

std::vector<Outcome> run_all(Variants& variants, std::span<const Case* const> cases,
                             std::span<const std::size_t> numbers, Duration time, bool shares_process) {
  std::vector<variants::Job> jobs;
  variants::Allowance allowance{.time = time, .shares_process = shares_process};
  for (const Case* const given : cases) {
    allowance.output_bytes = std::max(allowance.output_bytes, given->allowing(time).output_bytes);
    for (const std::size_t number : numbers) jobs.push_back({number, given->input});
  }
  return variants.run(jobs, allowance);
}

void Revision::restore_line(const std::string& original, int line) {
  const std::string_view changed = text_of_line(line);
  source.replace(static_cast<std::size_t>(changed.data() - source.data()), changed.size(),
                 line_at(original, line - 1));
  added.erase(line);
}

std::optional<Revision> Revision::without_step(const std::string& original, std::size_t step) const {
  const Step& undone = steps[step];
  Revision smaller = *this;
  smaller.steps.erase(smaller.steps.begin() + static_cast<std::ptrdiff_t>(step));
  if (std::ranges::none_of(smaller.lines(), [&](int line) { return undone.lines.contains(line); })) {
    for (const int line : undone.lines) smaller.restore_line(original, line);
    return smaller;
  }
  const int line = *undone.lines.begin();
  if (undone.lines.size() > 1 || added.contains(line)) return std::nullopt;
  const std::string_view now = smaller.text_of_line(line);
  const std::string_view before = undone.before;
  const std::string_view after = undone.after;
  const auto same_start = static_cast<std::size_t>(std::ranges::mismatch(before, after).in1 - before.begin());
  const auto same_end = static_cast<std::size_t>(
      std::mismatch(before.rbegin(), before.rend(), after.rbegin(), after.rend()).first - before.rbegin());
  const auto start = static_cast<std::size_t>(now.data() - smaller.source.data());
  if (const std::string_view head = after.substr(0, after.size() - same_end); now.starts_with(head)) {
    smaller.source.replace(start, head.size(), before.substr(0, before.size() - same_end));
  } else if (const std::string_view tail = after.substr(same_start); now.ends_with(tail)) {
    smaller.source.replace(start + now.size() - tail.size(), tail.size(), before.substr(same_start));
  } else {
    return std::nullopt;
  }
  return smaller;
}

int Revision::own_line(int line) const {
  for (const int owner : added) line -= owner < line ? 1 : 0;
  return line;
}

std::string_view Revision::text_of_line(int line) const {
  const int first = line - 1 + static_cast<int>(std::distance(added.begin(), added.lower_bound(line)));
  const std::string_view last = line_at(source, first + static_cast<int>(added.count(line)));
  return {line_at(source, first).begin(), last.end()};
}

std::set<int> Revision::lines() const {
  std::set<int> all;
  for (const Step& step : steps) all.insert(step.lines.begin(), step.lines.end());
  return all;
}

std::size_t Revision::edit_count() const {
  return std::transform_reduce(steps.begin(), steps.end(), std::size_t{0}, std::plus(),
                               [](const Step& step) { return step.count; });
}

double Revision::cost() const {
  return std::transform_reduce(steps.begin(), steps.end(), 0.0, std::plus(),
                               [](const Step& step) { return step.cost; });
}

Neighbourhood::Neighbourhood(Trials& trials, Revision revision)
    : trials_(trials),
      revision_(std::move(revision)),
      tree_(revision_.source, trials.editable.language().syntax) {
  if (!can_be_varied(tree_)) return;
  run_centre();
  const auto fails = [](const Baseline& each) { return each.score < Scorer::kRight; };
  const auto target = std::ranges::find_if(baselines_, fails);
  if (target == baselines_.end()) return;
  std::rotate(baselines_.begin(), target, target + 1);
  std::stable_partition(baselines_.begin() + 1, baselines_.end(), std::not_fn(fails));
  rank_edits();
}

void Neighbourhood::run_centre() {
  Variants traced = Variants::traced(trials_.editable, tree_, revision_.checks, trials_.budget);
  if (traced.numbers().empty()) return;
  std::vector<const Case*> cases = trials_.main_cases;
  append(cases, revision_.lessons);
  revision_.score = 0;
  revision_.behaviour.clear();
  // Python is traced only in a fork.
  std::vector<Outcome> outcomes =
      run_all(traced, cases, traced.numbers(), trials_.patience, /*shares_process=*/!tree_.is_python());
  for (const Case* const given : cases) {
    Outcome outcome = std::move(outcomes[baselines_.size()]);
    const double score = trials_.scorer.score(*given, outcome);
    const bool is_main = baselines_.size() < trials_.main_cases.size();
    if (is_main) revision_.score += score;
    revision_.behaviour += outcome.end == Outcome::End::ended ? sha256(outcome.output) : "failed";
    baselines_.push_back({given, std::move(outcome), score, is_main});
  }
}

/// Ochiai's measure: highest for a line that all the failing cases run, and no others.
std::map<int, double> Neighbourhood::suspicion() const {
  std::map<int, std::pair<double, double>> failing_and_all;
  double failures = 0;
  for (const Baseline& baseline : baselines_) {
    const double fails = baseline.score < Scorer::kRight ? 1 : 0;
    failures += fails;
    for (const auto& [line, runs] : baseline.outcome.trace.lines) {
      failing_and_all[line].first += fails;
      failing_and_all[line].second += 1;
    }
  }
  std::map<int, double> by_line;
  for (const auto& [line, counts] : failing_and_all)
    by_line[line] = counts.first / std::sqrt(failures * counts.second);
  double highest = 0.01;
  for (const auto& [line, value] : by_line) highest = std::max(highest, value);
  for (auto& [line, value] : by_line) value /= highest;
  return by_line;
}

void Neighbourhood::rank_edits() {
  edits::TextEvidence evidence{.is_general = trials_.is_general};
  for (const Baseline& baseline : baselines_) {
    if (baseline.score < Scorer::kRight)
      evidence.outputs.push_back({baseline.given->answer, baseline.outcome.output});
  }
  edits_ = repairs_of(tree_, evidence);
  const Baseline& target = baselines_.front();
  const std::map<int, double> suspected = suspicion();
  const int printing = line_of_first_difference(*target.given, target.outcome);
  std::set<int> traced;
  for (const StatementNode& statement : tree_.statements) {
    if (statement.parent != kNone && tree_.text(statement.span.first) != "else")
      traced.insert(tree_.line(statement.span.first));
  }
  std::erase_if(edits_, [&](const Edit& edit) {
    std::set<int> lines = own_lines_of(edit);
    lines.merge(revision_.lines());
    const bool is_idle =
        edit.count == 1 && traced.contains(edit.line) && !target.outcome.trace.lines.contains(edit.line);
    return is_idle || trials_.malformed.contains(wording_of(tree_, edit)) || lines.size() > kMostLines ||
           revision_.edit_count() + edit.count > kMostEdits;
  });
  for (Edit& edit : edits_) {
    if (const auto found = suspected.find(edit.line); found != suspected.end())
      edit.cost += 1 - found->second;
    if (edit.line == printing) edit.cost -= 0.1;
    if (!tree_.is_python() && !fits_schema(tree_, edit))
      edit.cost += kCostOfOwnCompilation * (trials_.editable.is_java() ? 3 : 1);
  }
  std::ranges::stable_sort(edits_, {}, &Edit::cost);
}

std::set<int> Neighbourhood::own_lines_of(const Edit& edit) const {
  std::set<int> lines;
  for (const Splice& splice : edit.splices) lines.insert(revision_.own_line(line_of(tree_, splice)));
  return lines;
}

Revision Neighbourhood::after(const Edit& edit) const {
  Revision next{.source = spliced(revision_.source, edit.splices),
                .checks = revision_.checks,
                .steps = revision_.steps,
                .lessons = revision_.lessons,
                .added = revision_.added};
  const std::set<int> lines = own_lines_of(edit);
  for (const Splice& splice : edit.splices) {
    for (auto count = std::ranges::count(splice.text, '\n'); count > 0; --count)
      next.added.insert(revision_.own_line(line_of(tree_, splice)));
  }
  const int line = *lines.begin();
  const std::string subject = subject_of(tree_, edit);
  // What an earlier edit has written is not the student's to be told of.
  const bool is_own_text =
      !revision_.lines().contains(line) || has_text(line_at(trials_.editable.source(), line - 1), subject);
  next.steps.push_back({edit.fault, edit.cost, edit.count, lines, is_own_text ? subject : "",
                        std::string(revision_.text_of_line(line)), std::string(next.text_of_line(line))});
  return next;
}

std::vector<Edit> Neighbourhood::take_batch() {
  // Most repairs are among the first edits, and later batches spread the cost of a compilation further.
  const std::size_t most =
      std::clamp<std::size_t>(next_, tree_.is_python() ? 100 : 150, tree_.is_python() ? 200 : 600);
  const auto first = edits_.begin() + static_cast<std::ptrdiff_t>(next_);
  const auto fits = [&](const Edit& edit) { return tree_.is_python() || fits_schema(tree_, edit); };
  const auto last = first + static_cast<std::ptrdiff_t>(std::min(most, edits_.size() - next_));
  const auto end = fits(*first) ? std::stable_partition(first, last, fits) : first + 1;
  next_ += static_cast<std::size_t>(end - first);
  return {first, end};
}

Duration Neighbourhood::limit_for(const Baseline& baseline, std::size_t variants) const {
  // Among many variants some are endless, and each of those takes the whole limit.
  if (variants <= kMostNearer) return trials_.patience;
  const Duration usual = baseline.outcome.end == Outcome::End::ended ? baseline.outcome.cpu : Duration();
  return std::min<Duration>(trials_.patience, trials_.patience / kShareAmongMany + 2 * usual);
}

void Neighbourhood::sift(Variants& variants, std::span<const Baseline> baselines,
                         std::vector<Survivor>& survivors) {
  std::vector<std::size_t> numbers(survivors.size());
  std::ranges::transform(survivors, numbers.begin(), &Survivor::number);
  std::vector<const Case*> cases;
  Duration limit{};
  for (const Baseline& baseline : baselines) {
    cases.push_back(baseline.given);
    limit = std::max(limit, limit_for(baseline, numbers.size()));
  }
  const std::vector<Outcome> outcomes = run_all(variants, cases, numbers, limit, /*shares_process=*/true);
  for (std::size_t next = 0; const Baseline& baseline : baselines) {
    std::map<std::size_t, const Outcome*> by_number;
    for (const std::size_t number : numbers) by_number[number] = &outcomes[next++];
    judge(baseline, by_number, survivors);
  }
}

void Neighbourhood::judge(const Baseline& baseline, const std::map<std::size_t, const Outcome*>& outcomes,
                          std::vector<Survivor>& survivors) {
  const bool is_target = &baseline == baselines_.data();
  std::vector<Survivor> kept;
  std::multimap<double, Survivor, std::greater<>> nearer;
  for (Survivor& survivor : survivors) {
    const Outcome& outcome = *outcomes.at(survivor.number);
    const double score = trials_.scorer.score(*baseline.given, outcome);
    if (baseline.is_main) survivor.score += score;
    survivor.passes = survivor.passes && score == Scorer::kRight;
    survivor.behaviour += sha256(outcome.output);
    if (score == Scorer::kRight || ((!is_target || survivor.is_evident) && baseline.score < Scorer::kRight)) {
      kept.push_back(std::move(survivor));
    } else if (is_target && score > baseline.score) {
      nearer.emplace(score, std::move(survivor));
    }
  }
  std::map<std::string, int> alike;
  for (std::size_t taken = 0; auto& [score, survivor] : nearer) {
    if (++alike[survivor.behaviour] <= 3 && ++taken <= kMostNearer) kept.push_back(std::move(survivor));
  }
  survivors = std::move(kept);
}

void Neighbourhood::sift_all(Variants& variants, std::vector<Survivor>& survivors) {
  for (std::span<const Baseline> rest = baselines_; !rest.empty() && !survivors.empty();) {
    const std::size_t count =
        std::clamp<std::size_t>(3 * trials_.runs_in_a_start() / survivors.size(), 1, rest.size());
    sift(variants, rest.first(count), survivors);
    rest = rest.subspan(count);
  }
  std::ranges::sort(survivors, {}, &Survivor::number);
}

std::vector<Revision> Neighbourhood::try_next(const Examiner& examine) {
  const std::vector<Edit> batch = take_batch();
  // A batch of one is made in the source itself, and so is variant 0.
  const bool is_alone = batch.size() == 1;
  const std::string edited = is_alone ? spliced(revision_.source, batch.front().splices) : "";
  Variants variants = is_alone ? Variants(trials_.editable, SyntaxTree(edited, tree_.grammar), {},
                                          revision_.checks, trials_.budget)
                               : Variants(trials_.editable, tree_, batch, revision_.checks, trials_.budget);
  const auto edit_of = [&](std::size_t number) -> const Edit& {
    return batch[std::max<std::size_t>(number, 1) - 1];
  };
  std::vector<Survivor> survivors;
  for (const std::size_t number : variants.numbers()) {
    if (number > 0 || is_alone)
      survivors.push_back({.number = number, .is_evident = edit_of(number).is_evident});
  }
  for (std::size_t number = 1; !is_alone && !survivors.empty() && number <= batch.size(); ++number) {
    if (!std::ranges::binary_search(variants.numbers(), number))
      trials_.malformed.insert(wording_of(tree_, batch[number - 1]));
  }
  sift_all(variants, survivors);

  std::vector<Revision> better;
  std::vector<Revision> passing;
  std::vector<std::size_t> numbers;
  for (const Survivor& survivor : survivors) {
    if (!survivor.passes && survivor.score < revision_.score) continue;
    Revision& next = (survivor.passes ? passing : better).emplace_back(after(edit_of(survivor.number)));
    next.score = survivor.score;
    next.passes = survivor.passes;
    // A second mistake may hide what mending an evident one has changed.
    next.behaviour = survivor.is_evident ? next.source : survivor.behaviour;
    if (survivor.passes) numbers.push_back(survivor.number);
  }
  examine(passing, [&](std::span<const Case* const> cases, std::span<const std::size_t> positions) {
    std::vector<std::size_t> chosen;
    for (const std::size_t position : positions) chosen.push_back(numbers[position]);
    return run_all(variants, cases, chosen, 10 * trials_.patience, /*shares_process=*/true);
  });
  append(passing, better);
  return passing;
}

}  // namespace judge::repair
