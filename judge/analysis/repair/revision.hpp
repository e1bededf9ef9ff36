#pragma once

#include "repair/scorer.hpp"

namespace judge::repair {

inline constexpr std::size_t kMostEdits = 3;
/// One edit may make the same change in many places.
inline constexpr std::size_t kMostLines = 8;

/// A source that is some edits away from the student's.
struct Revision {
  /// One of those edits.
  struct Step {
    edits::Fault fault = edits::Fault::formula;
    double cost = 0;
    std::size_t count = 1;
    /// By the student's numbers, as all of a revision's lines are.
    std::set<int> lines{};
    std::string subject{};
    /// The first of its lines, as the edit found it and as it left it.
    std::string before{};
    std::string after{};
  };

  std::string source{};
  Checks checks = Checks::strict;
  std::vector<Step> steps{};
  /// The sum of its scores on the main cases.
  double score = 0;
  /// Further cases that it, or a revision that led to it, was seen to fail.
  std::vector<const Case*> lessons{};
  /// Whether it passes the main cases and its lessons.
  bool passes = false;
  /// Revisions that have the same one print the same.
  std::string behaviour{};
  /// For each line that has been added, the student's line that it belongs to.
  std::multiset<int> added{};

  /// The student's number for a line of `source`.
  int own_line(int line) const;
  /// What has become of one of the student's lines.
  std::string_view text_of_line(int line) const;
  void restore_line(const std::string& original, int line);
  /// Takes back a step and keeps the others. Nothing if a later one has built on what it wrote.
  std::optional<Revision> without_step(const std::string& original, std::size_t step) const;
  std::set<int> lines() const;
  std::size_t edit_count() const;
  double cost() const;
};

/// Runs each variant on each case, at one go where the driver allows.
std::vector<Outcome> run_all(Variants& variants, std::span<const Case* const> cases,
                             std::span<const std::size_t> numbers, Duration time, bool shares_process);

/// What all the revisions of one program are tried with.
struct Trials {
  const EditableSubmission& editable;
  CpuBudget& budget;
  Scorer scorer;
  /// A few, with the smallest failing one first.
  std::vector<const Case*> main_cases{};
  /// How long a run that is not endless may take on one of them.
  Duration patience{};
  std::function<bool(std::string_view)> is_general{};
  /// What edits that did not compile made of their lines. Other revisions offer the same ones.
  std::set<std::string> malformed{};

  /// How many runs take as long as starting a driver does.
  std::size_t runs_in_a_start() const { return editable.language().is_c_or_cpp() ? 1 : 32; }
};

/// The edits of one revision, which are tried in batches, the likeliest first.
class Neighbourhood {
 public:
  /// Runs the revision, to learn which lines its failures pass through.
  Neighbourhood(Trials& trials, Revision revision);
  Neighbourhood(const Neighbourhood&) = delete;
  Neighbourhood& operator=(const Neighbourhood&) = delete;
  ~Neighbourhood() = default;

  const Revision& centre() const { return revision_; }
  bool is_exhausted() const { return next_ == edits_.size(); }
  double next_cost() const { return edits_[next_].cost; }

  /// Is given revisions that pass, with a way to run them by their positions, and may add a lesson to each.
  /// The outcomes are those of the first case, then those of the second, and so on.
  using Runs =
      std::function<std::vector<Outcome>(std::span<const Case* const>, std::span<const std::size_t>)>;
  using Examiner = std::function<void(std::vector<Revision>& passing, const Runs& run)>;

  /// The revisions of the next batch that do better than the centre and break nothing, the cheapest first.
  std::vector<Revision> try_next(const Examiner& examine);

 private:
  struct Baseline {
    const Case* given;
    Outcome outcome;
    double score;
    bool is_main;
  };
  struct Survivor {
    std::size_t number;
    double score = 0;
    bool is_evident = false;
    bool passes = true;
    std::string behaviour{};
  };

  void run_centre();
  void rank_edits();
  std::map<int, double> suspicion() const;
  Revision after(const Edit& edit) const;
  std::vector<Edit> take_batch();
  Duration limit_for(const Baseline& baseline, std::size_t variants) const;
  std::set<int> own_lines_of(const Edit& edit) const;
  void sift(Variants& variants, std::span<const Baseline> baselines, std::vector<Survivor>& survivors);
  void sift_all(Variants& variants, std::vector<Survivor>& survivors);
  void judge(const Baseline& baseline, const std::map<std::size_t, const Outcome*>& outcomes,
             std::vector<Survivor>& survivors);

  Trials& trials_;
  Revision revision_;
  SyntaxTree tree_;
  /// First the failing one that edits must do better on, then those that pass, then the rest.
  std::vector<Baseline> baselines_;
  std::vector<Edit> edits_;
  std::size_t next_ = 0;
};

}  // namespace judge::repair
