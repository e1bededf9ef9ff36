#include "repair/repair.hpp"

#include <cmath>
#include <deque>
#include <list>
#include <numeric>
#include <ranges>
#include <utility>

#include "edits/pieces.hpp"
#include "repair/proof.hpp"
#include "testgen/test_file.hpp"

namespace judge::repair {
namespace {

constexpr std::size_t kMostFailingCases = 5;
constexpr std::size_t kMostPassingCases = 4;
constexpr std::size_t kMostTests = 200;
/// From each batch.
constexpr std::size_t kMostFollowed = 8;
constexpr std::size_t kMostProofs = 3;
constexpr std::size_t kMostFiles = 6;
constexpr double kPlainSlip = 1.2;
constexpr std::size_t kLargestLot = 32;
/// Once several edits mend the program, single ones up to this cost are still tried.
constexpr double kDearestSmaller = 3.6;
/// An edit that is dearer, or mends less of what fails, is as likely to be on a sound line as on the faulty
/// one.
constexpr double kDearestHint = 2.9;
constexpr double kLeastGainOfHint = 0.7;
/// A dearer edit that passes only the tests is likely to do so by chance.
constexpr double kDearestUnproved = 2.45;
/// Hardly any repair is found beyond this priority.
constexpr double kDearestLead = 6.4;
constexpr int kReserveShares = 4;
constexpr Duration kLeastPatience = std::chrono::milliseconds(5);
constexpr Duration kLeastPatienceInterpreted = std::chrono::milliseconds(40);

/// Goes on with whichever revision promises most for its cost: one that mends some cases, or else the dearer
/// edits of the student's own source.
class Search {
 public:
  Search(grade::Grader& grader, const EditableSubmission& editable, const grade::Result& result,
         FreshCases& fresh, Duration time)
      : grader_(grader),
        programs_(grader.programs()),
        fresh_(fresh),
        reserve_(kReserveShares * time),
        budget_(time + reserve_),
        trials_{editable, budget_, Scorer(programs_, budget_)},
        has_counterexample_(result.counterexample) {
    choose_cases(result);
    trials_.is_general = [this](std::string_view word) { return is_general(word); };
    note_general_words();
  }

  Found run() {
    if (trials_.main_cases.empty()) return {};
    const EditableSubmission& editable = trials_.editable;
    leads_.push_back({{editable.source(), Checks::strict}, 0});
    if (editable.language().is_c_or_cpp()) leads_.push_back({{editable.source(), Checks::lenient}, 1});
    while (!leads_.empty() && budget_.left() > reserve_) {
      const auto lead = std::ranges::min_element(leads_, {}, &Lead::priority);
      if (lead->edits) follow(*lead);
      if (!lead->edits) open(lead);
      std::erase_if(leads_, [&](const Lead& each) { return !is_worth_following(each); });
    }
    if (found_.repair) return found_;
    for (std::size_t proofs = 0; const auto& [cost, revision] : nearly_) {
      if (++proofs > kMostProofs || budget_.is_spent()) break;
      if (std::optional<Found> proved = prove_partly(grader_, trials_, revision, fresh_.of(programs_)))
        return *proved;
    }
    if (!nearest_) return {};
    return {
        .findings = {{grade::kSuspectLine, *nearest_->lines().begin(),
                      tr("a small change to this line mends some failures, though not all; look here first"),
                      editable.file()}}};
  }

 private:
  struct Lead {
    Revision revision;
    /// Added to the cost of each of its edits.
    double handicap = 0;
    std::unique_ptr<Neighbourhood> edits{};

    double priority() const { return handicap + (edits ? edits->next_cost() : 1.5); }
  };

  void choose_cases(const grade::Result& result) {
    const std::vector<testgen::Test>& tests = grader_.data().tests;
    std::multimap<Bytes, std::size_t> by_size;
    for (std::size_t index = 0; index < tests.size(); ++index) {
      const Bytes size = std::max(tests[index].input.open().size(), tests[index].answer.open().size());
      if (size <= kLargestCase) by_size.emplace(tests[index].input.open().size(), index);
    }
    std::vector<const Case*> failing;
    std::vector<const Case*> passing;
    const bool is_native = trials_.editable.language().is_c_or_cpp();
    trials_.patience = is_native ? kLeastPatience : kLeastPatienceInterpreted;
    // A variant does not wait for its interpreter to start.
    Duration start = is_native || programs_.problem().has_unit_tests() ? Duration() : Duration::max();
    for (const grade::TestResult& test : result.tests) {
      if (test.judgement.verdict != Verdict::SKIP) start = std::min(start, test.cpu);
    }
    for (const auto& [size, index] : by_size) {
      if (cases_.size() == kMostTests) break;
      const auto text = [&](const testgen::TestFile& file) {
        return testgen::load_test_file(file.open(), programs_.problem()).contents();
      };
      const Case& each =
          cases_.emplace_back(Case{text(tests[index].input), text(tests[index].answer), tests[index].source});
      const grade::TestResult& test = result.tests[index];
      const bool passed = test.judgement.verdict == Verdict::AC || test.judgement.verdict == Verdict::SKIP;
      std::vector<const Case*>& alike = passed ? passing : failing;
      const bool is_main = alike.size() < (passed ? kMostPassingCases : kMostFailingCases);
      (is_main ? alike : further_).push_back(&each);
      if (is_main && (passed || test.judgement.verdict == Verdict::WA))
        trials_.patience = std::max(trials_.patience, 8 * (test.cpu - start));
    }
    if (const auto& example = result.counterexample)
      failing.push_back(&cases_.emplace_back(Case{example->input, example->expected}));
    if (failing.empty()) return;
    trials_.main_cases = failing;
    append(trials_.main_cases, passing);
  }

  /// A word that only one test's answer has may be that test's secret, and printing it would be a special
  /// case.
  void note_general_words() {
    for (const Case& each : cases_) {
      if (each.test == nullptr) continue;
      const std::vector<std::string_view> pieces = edits::pieces_of(each.answer, 1000);
      for (const std::string_view word : std::set(pieces.begin(), pieces.end())) ++answers_with_[word];
    }
    if (!programs_.problem().has(Role::reference)) return;
    const toolchain::Sources& reference = programs_.sources(Role::reference);
    for (const syntax::Token& token :
         tokenise(reference.files.at(reference.main), syntax::grammar_of(reference.main))) {
      if (token.kind != syntax::Token::Kind::literal) continue;
      for (const std::string_view word : edits::pieces_of(syntax::unquoted(token.text)))
        ++answers_with_[word];
    }
  }

  bool is_general(std::string_view word) const {
    const auto found = answers_with_.find(word);
    return found != answers_with_.end() && found->second > 1 &&
           (!edits::is_number_piece(word) || found->second + 1 >= cases_.size());
  }

  void open(std::list<Lead>::iterator lead) {
    lead->edits = std::make_unique<Neighbourhood>(trials_, lead->revision);
    const Revision& centre = lead->edits->centre();
    const bool is_start = centre.steps.empty();
    if (is_start) first_scores_[centre.checks] = centre.score;
    // Where the checks make no difference, the strict ones are enough.
    if (is_start && !behaviours_.insert(centre.behaviour).second) leads_.erase(lead);
  }

  bool is_worth_following(const Lead& lead) const {
    if ((lead.edits && lead.edits->is_exhausted()) || lead.priority() > kDearestLead) return false;
    if (!found_.repair) return true;
    const double dearest = found_.findings.size() > 1 ? kDearestSmaller : found_.cost;
    return lead.revision.steps.empty() && lead.edits && lead.edits->next_cost() < dearest;
  }

  void try_to_prove(const std::vector<Revision>& better) {
    for (std::size_t proofs = 0; const Revision& revision : better) {
      const bool is_smaller = !found_.repair || std::pair(revision.steps.size(), revision.cost()) <
                                                    std::pair(found_.findings.size(), found_.cost);
      if (!revision.passes || budget_.is_spent() || !is_smaller || ++proofs > kMostProofs) continue;
      if (std::optional<Found> proved = prove(grader_, trials_, revision, fresh_.of(programs_))) {
        found_ = std::move(*proved);
      }
    }
  }

  void note_nearest(const Revision& revision) {
    // The counterexample may be what shows a second fault.
    const double missed = static_cast<double>(trials_.main_cases.size()) - revision.score;
    const bool may_pass_tests = missed == 0 || (missed < 1 && has_counterexample_);
    const bool is_likely =
        revision.steps.size() < kMostEdits &&
        std::ranges::all_of(
            revision.steps, [](const Revision::Step& step) { return step.cost < kDearestUnproved; });
    const bool fails_a_test = !revision.lessons.empty() && revision.lessons.back()->test != nullptr;
    if (may_pass_tests && is_likely && !fails_a_test && !revision.passes)
      nearly_.emplace(std::pair(missed > 0, revision.cost()), revision);
    const bool is_cheap = revision.cost() < (nearest_ ? nearest_->cost() : kDearestHint);
    if (is_cheap && gain_of(revision) >= kLeastGainOfHint) nearest_ = revision;
  }

  /// Runs revisions on the other tests and the fresh cases, each until it fails one.
  void examine(std::vector<Revision>& passing, const Neighbourhood::Runs& run) {
    if (passing.empty()) return;
    if (!std::exchange(has_fresh_, true)) {
      for (const Case& each : fresh_.of(programs_)) further_.push_back(&each);
    }
    std::vector<std::size_t> alive(passing.size());
    std::iota(alive.begin(), alive.end(), 0);
    const Duration enough = budget_.left() - kFreshTime;
    // Most that fail do so at once, so the cases come in ever larger lots.
    for (std::size_t first = 0; first < further_.size() && !alive.empty();) {
      if (first > cases_.size() + kFewestFresh) {
        if (budget_.left() < enough) break;
        alive.resize(std::min(alive.size(), kMostProofs));
      }
      const std::size_t count =
          std::min({first / 2 + 1 + 3 * (trials_.runs_in_a_start() - 1) / alive.size(),
                    kLargestLot + 3 * trials_.runs_in_a_start(), further_.size() - first});
      const std::vector<Outcome> outcomes = run(std::span(further_).subspan(first, count), alive);
      if (budget_.is_spent()) return;
      for (std::size_t at = 0; at < count; ++at) {
        const auto next = further_.begin() + static_cast<std::ptrdiff_t>(first + at);
        // A case that has caught one revision is likely to catch the next.
        if (teach(**next, std::span(outcomes).subspan(at * alive.size(), alive.size()), alive, passing))
          std::rotate(further_.begin(), next, next + 1);
      }
      std::erase_if(alive, [&](std::size_t each) { return !passing[each].passes; });
      first += count;
    }
  }

  /// Makes the case a lesson of each revision that it is the first to catch. Returns whether there is one.
  bool teach(const Case& given, std::span<const Outcome> outcomes, const std::vector<std::size_t>& positions,
             std::vector<Revision>& revisions) {
    bool has_caught = false;
    for (std::size_t at = 0; at < positions.size(); ++at) {
      Revision& revision = revisions[positions[at]];
      if (!revision.passes || trials_.scorer.score(given, outcomes[at]) == Scorer::kRight ||
          !trials_.scorer.counts(given))
        continue;
      revision.passes = false;
      revision.lessons.push_back(&given);
      revision.behaviour += outcomes[at].output + given.input;
      has_caught = true;
    }
    return has_caught;
  }

  /// How much of the way from the student's source to passing the main cases it has come.
  double gain_of(const Revision& revision) const {
    const double first = first_scores_.at(revision.checks);
    return (revision.score - first) / std::max(static_cast<double>(trials_.main_cases.size()) - first, 0.1);
  }

  double handicap_of(const Revision& revision) const {
    return 0.5 * revision.cost() + 1.0 * static_cast<double>(revision.steps.size()) +
           0.6 * static_cast<double>(revision.lessons.size()) -
           2.2 * std::sqrt(std::max(gain_of(revision), 0.0)) +
           (revision.checks == Checks::lenient ? 0.5 : 0) + 0.8;
  }

  void follow(Lead& lead) {
    std::vector<Revision> better =
        lead.edits->try_next([this](auto& passing, const auto& run) { examine(passing, run); });
    try_to_prove(better);
    for (const Revision& revision : better) note_nearest(revision);
    std::erase_if(better,
                  [](const Revision& each) { return each.passes || each.edit_count() == kMostEdits; });
    std::ranges::stable_sort(better, {}, [&](const Revision& each) { return handicap_of(each); });
    for (std::size_t rank = 0; Revision & revision : better) {
      if (rank == kMostFollowed) break;
      if (!behaviours_.insert(revision.behaviour).second) continue;
      const double handicap = handicap_of(revision) + 0.3 * static_cast<double>(rank++);
      leads_.push_back({std::move(revision), handicap});
    }
  }

  grade::Grader& grader_;
  testgen::ProblemPrograms& programs_;
  FreshCases& fresh_;
  /// The part of the budget that only finishes what has been begun.
  Duration reserve_;
  CpuBudget budget_;
  Trials trials_;
  std::deque<Case> cases_;
  std::vector<const Case*> further_;
  bool has_counterexample_;
  bool has_fresh_ = false;
  std::map<std::string_view, std::size_t> answers_with_;
  std::list<Lead> leads_;
  std::map<Checks, double> first_scores_;
  std::set<std::string> behaviours_;
  Found found_;
  std::optional<Revision> nearest_;
  /// Likely revisions that may fail only generated inputs: first those that pass the counterexample, by cost.
  std::multimap<std::pair<bool, double>, Revision> nearly_;
};

}  // namespace

Found find_repair(grade::Grader& grader, const EditableSubmission& editable, const grade::Result& result,
                  FreshCases& fresh, Duration time) {
  std::vector<EditableSubmission> files = editable.for_each_file();
  std::erase_if(files, [](const EditableSubmission& each) {
    return !can_be_varied(SyntaxTree(each.source(), each.language().syntax));
  });
  std::ranges::stable_partition(files, [&](const EditableSubmission& each) {
    return contains(result.findings | std::views::transform(&grade::Finding::file), each.file());
  });
  if (files.size() > kMostFiles) files.erase(files.begin() + kMostFiles, files.end());
  // Each batch of Java waits for javac and for a new machine.
  if (editable.is_java()) time *= 2;
  const Duration share = time / std::clamp<std::ptrdiff_t>(std::ssize(files), 1, 2);
  Found best;
  for (const EditableSubmission& file : files) {
    Found found = Search(grader, file, result, fresh, share).run();
    const auto rank = [](const Found& each) {
      return std::tuple(!each.repair, each.repair && each.repair->is_partial, each.findings.empty(),
                        each.cost);
    };
    if (rank(found) < rank(best)) best = std::move(found);
    // A dearer repair may only make up in one file for a slip in another.
    if (best.repair && !best.repair->is_partial && best.cost <= kPlainSlip) break;
  }
  return best;
}

}  // namespace judge::repair
