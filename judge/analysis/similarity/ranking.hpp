#pragma once

// Finds programs that share what the rest of the class does not; docs/developers/analysis.md has the method.

#include <unordered_map>

#include "similarity/features.hpp"
#include "similarity/sparse_sums.hpp"

namespace judge::similarity {

struct ComparedProgram {
  SourceText source;
  /// One author's programs are not compared with each other.
  std::size_t author = 0;
  /// For each test on which its answer was wrong, the test's name and what it printed.
  std::vector<std::pair<std::string, std::string>> wrong_outputs{};
  /// Making it is most of the cost of a comparison, and copies of this share it.
  std::shared_ptr<const Profile> profile = profile_of(source);
};

struct Pair {
  /// Positions among the programs; first is less than second.
  std::size_t first = 0;
  std::size_t second = 0;
  /// From 0 to 1, which is for programs that differ at most in names, layout and comments.
  double score = 0;
  bool has_same_structure = false;
  /// Whether it is more than honest work in this class explains.
  bool is_unusual = false;
  /// If it is unusual only because much of the class has nearly this program: how many authors do. Else 0.
  std::size_t shared_by = 0;
};

/// A rare thing that two programs have.
struct Trait {
  Feature::Kind kind = Feature::Kind::comment;
  /// As one of them has it. For a wrong output, the test's name.
  std::string text{};
  /// How many authors have it, with these two.
  std::size_t authors = 0;
};

/// A stretch of a program's text.
struct TextRange {
  std::size_t begin = 0;
  std::size_t end = 0;
};

/// The programs that a class wrote for one problem in one language. The cost is linear in their size.
class Cohort {
 public:
  /// What `starters` hold counts for nothing. `programs` must outlive it.
  Cohort(const std::vector<ComparedProgram>& programs, const std::vector<SourceText>& starters);

  /// Highest first, and those of widespread programs last. Each program is paired with those that are most
  /// like it, so a large group is connected, but lacks many of its pairs.
  std::vector<Pair> unusual_pairs() const;
  Pair compare(std::size_t first, std::size_t second) const;

  /// The most telling first.
  std::vector<Trait> shared_traits(std::size_t first, std::size_t second) const;
  /// What `program` has in common with `other` and counts against them, in order and not overlapping.
  std::vector<TextRange> matches(std::size_t program, std::size_t other) const;

 private:
  using Id = std::uint32_t;

  struct Entry {
    Feature::Kind kind = Feature::Kind::shape;
    bool is_given = false;
    /// How many have it. Copies of one program count as one family, so that they do not make it look common.
    std::uint32_t authors = 0;
    std::uint32_t families = 0;
    /// Both fall from 1 as more have it. Rarity reaches 0 at half of the class.
    float weight = 0;
    float rarity = 0;

    std::uint32_t holders() const { return std::min(authors, families); }
  };

  /// Sums over the features of one program, or over those that two share.
  struct Sums {
    double wording = 0;
    double structure = 0;
    double details = 0;
    double rare_evidence = 0;
    double traits = 0;
  };

  struct Neighbour {
    std::size_t program = 0;
    Sums shared{};
  };

  void read(std::size_t program);
  /// Counts, for each feature, the groups of programs that have it.
  void count_holders(const std::vector<std::vector<std::size_t>>& groups, std::uint32_t Entry::* count);
  void weigh(Id id);
  bool is_misspelt(const std::string& word, std::uint32_t authors) const;
  Sums sums_of(const std::vector<Id>& features) const;
  std::vector<Id> shared_by(std::size_t first, std::size_t second) const;
  /// The share of two programs that is the same, lowered where they are short.
  double discounted_overlap(std::size_t first, std::size_t second, const Sums& shared) const;
  void find_neighbours();
  /// Those that connect each large group of long programs that are nearly the same.
  std::vector<Pair> widespread_pairs() const;
  /// `shared` has the weight that the program shares with each family.
  std::vector<std::size_t> neighbours_of(std::size_t program, const SparseSums& shared) const;

  const std::vector<ComparedProgram>& programs_;
  std::unordered_map<std::uint64_t, Id> ids_;
  std::vector<Entry> entries_;
  std::unordered_map<Id, std::string_view> texts_;
  /// These four are by program. Each one's features are sorted.
  std::vector<std::vector<Id>> features_;
  std::vector<std::uint64_t> family_hashes_;
  std::vector<Sums> totals_;
  std::vector<std::vector<Neighbour>> neighbours_;
  /// The programs of each.
  std::vector<std::vector<std::size_t>> families_;
  /// How many independent answers the class has.
  double size_ = 2;
  double overlap_needed_ = 1;
  double evidence_needed_ = 0;
};

}  // namespace judge::similarity
