#pragma once

// Groups of students whose programs for one problem are unusually alike, with the evidence in words. It is no
// proof of copying, and it changes no mark.

#include "marks/assignment.hpp"
#include "report/read_programs.hpp"
#include "report/view.hpp"

namespace judge::report {

/// For each problem.
inline constexpr std::size_t kMostEarlierPrograms = 20'000;

/// The sources beneath a folder, as paths from it.
std::vector<fs::path> earlier_programs_in(const fs::path& folder, const toolchain::Languages& languages);

/// A student, or one program from an earlier year.
struct Author {
  std::string id{};
  std::string label{};
  bool is_of_earlier_year = false;
  /// The ids of those who worked in a team with them, with whom they are never paired.
  Strings partners{};
};

struct SimilarPair {
  struct Side {
    Author author{};
    /// Its file, or its number on the site.
    std::string origin{};
    /// Its source as HTML, with what the two share marked.
    std::string listing{};
  };

  double score = 0;
  /// Two.
  std::vector<Side> sides{};
  /// Evidence and listings are only for enough pairs to connect the group, so that a large one has a page of
  /// fair size.
  std::vector<Message> evidence{};
};

struct SimilarGroup {
  std::string problem{};
  Message title{};
  std::vector<Author> members{};
  /// The most alike first. Every member is in at least one.
  std::vector<SimilarPair> pairs{};
};

/// Collects the programs for one problem, and compares them.
class CopySearch {
 public:
  /// When and how a program was handed in.
  struct Provenance {
    std::string origin;
    std::optional<Moment> time{};
    bool counts = true;
  };

  /// `starters` is code that the class was given beside the problem's own. Times are told by the clocks of
  /// `zone`.
  CopySearch(const Problem& problem, const std::vector<fs::path>& starters, TimeZone zone);

  /// An author's repeat of a program counts from its first time.
  void add(const Author& author, ReadProgram read, Provenance attempt);
  /// Adds each source beneath the folder's subfolder for this problem, if there is one. Returns a warning if
  /// it had to leave some out.
  std::optional<Message> add_earlier_years(const fs::path& folder, const toolchain::Languages& languages,
                                           ReadPrograms& known);

  /// The most alike first.
  std::vector<SimilarGroup> groups() const;

 private:
  struct LanguagePrograms {
    std::vector<similarity::ComparedProgram> programs{};
    std::vector<Provenance> attempts{};
  };

  void describe(const similarity::Cohort& cohort, const LanguagePrograms& all, const similarity::Pair& found,
                SimilarPair& pair) const;

  std::string problem_;
  Message title_;
  TimeZone zone_;
  std::vector<similarity::SourceText> starters_;
  std::vector<Author> authors_;
  std::map<std::string, std::size_t> positions_;
  std::map<std::string, LanguagePrograms> by_language_;
  /// The positions of programs, by their author and digest.
  std::map<std::pair<std::size_t, std::string>, std::size_t> added_;
};

/// Groups hold listings, so they are dear to copy.
using GroupList = std::vector<std::reference_wrapper<const SimilarGroup>>;

/// For the template similar.html.
Json groups_view(const GroupList& groups);

}  // namespace judge::report
