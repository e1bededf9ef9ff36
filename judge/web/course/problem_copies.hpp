#pragma once

// The search for copies among the attempts at one problem of one activity.

#include "base/hash.hpp"
#include "course/term_marks.hpp"
#include "report/copies.hpp"
#include "web/core/services.hpp"

namespace judge::web {

struct FoundCopies {
  std::vector<report::SimilarGroup> groups{};
  /// Which programs from earlier years were left out.
  std::optional<Message> warning{};
};

/// Lists the attempts, which is cheap, and reads their programs only if `cache` does not have the outcome for
/// that list. The arguments must outlive it.
class ProblemCopies {
 public:
  /// `earlier_years` is a folder for CopySearch::add_earlier_years, or empty.
  ProblemCopies(Services& services, const course::Course& course, const course::Activity& activity,
                const course::ActivityProblem& problem, const fs::path& earlier_years);

  void add(const people::Account& student, const course::ActivityMarks& marked,
           const tables::JudgedHandIn& hand_in);

  /// `known` must be for this problem alone. Throws Error.
  FoundCopies find(const tables::Store& store, const Cache& cache, report::ReadPrograms& known) const;

  /// Of the last hand-in, or 0.
  std::int64_t latest_id() const { return latest_id_; }

 private:
  /// There is one for each hand-in of the term, so it is small.
  struct ListedAttempt {
    const people::Account* student = nullptr;
    std::int64_t id = 0;
    report::CopySearch::Provenance provenance;
    bool is_wrong = false;
  };

  /// Of all that the outcome depends on.
  std::string cache_key() const;
  FoundCopies search(const tables::Store& store, report::ReadPrograms& known) const;

  Services& services_;
  const course::Course& course_;
  const course::Activity& activity_;
  const course::ActivityProblem& problem_;
  const fs::path& earlier_years_;
  std::vector<ListedAttempt> listed_;
  Fingerprint listed_digest_;
  /// By username.
  std::map<std::string, Strings> partners_;
  std::int64_t latest_id_ = 0;
};

}  // namespace judge::web
