#pragma once

#include <unordered_set>

#include "search/draw_edits.hpp"
#include "search/input_source.hpp"
#include "search/subject.hpp"
#include "search/trait.hpp"

namespace judge::search {

/// An input that the search has made, and what is known of it.
struct Specimen {
  GeneratorCall call{};
  std::string input{};
  /// Nothing if it is too large to be edited, or the generator keeps no record.
  std::optional<Record> record{};
  Traits traits{};
  std::optional<Lineage> lineage{};
  std::string answer{};
  std::int64_t steps = 0;
  /// See run_traits.hpp.
  bool is_fragile = false;
  /// Whether the real build of the reference gave the answer.
  bool is_confirmed = false;
};

enum class Enumerated : std::uint8_t { all, whole };

/// Makes inputs with a problem's description or generator, and never the same one twice. They have yet to be
/// validated. It is for one thread.
class Breeder {
 public:
  Breeder(testgen::ProblemPrograms& programs, std::uint64_t seed, std::vector<double> constants);

  /// Takes what it knows of the draws.
  void learn_from(const Breeder& other);

  /// Small ones, as the generator makes them.
  std::vector<Specimen> fresh(std::size_t count, Effort& effort);
  /// Every input that has the shape of `model`, in any order. If there are more than `most`, up to a fifth of
  /// that many with the smallest values.
  std::vector<Specimen> enumerate(const Specimen& model, Enumerated values, std::size_t most, Effort& effort);
  /// As large as the bounds allow, in each shape, and with each bound at each of its ends.
  std::vector<Specimen> largest(Effort& effort);

  /// These need a parent with a record. Nothing if the edit gives no new input.
  std::optional<Specimen> ordinary(const Specimen& parent, Effort& effort);
  std::optional<Specimen> child(const Specimen& parent, const Specimen& other,
                                const std::optional<Nudge>& nudge, Effort& effort);

  /// Adds the traits that the input has by itself, or beside its answer.
  void describe(Specimen& specimen, Effort& effort);

  /// Lets the inputs that it has made come again.
  void forget_inputs() { seen_.clear(); }

  Random& random() { return random_; }

 private:
  /// Nothing if the generator fails.
  std::optional<Specimen> make(GeneratorCall call, bool keeps_record, Effort& effort);
  std::optional<Specimen> replay(const Record& record, Effort& effort);
  std::optional<Specimen> if_new(std::optional<Specimen> made);
  void learn_roles(Record& record, Effort& effort);
  DrawRole try_role(const Record& record, std::size_t position, Effort& effort);
  std::set<std::string> size_bounds() const;
  std::set<std::string> shapes() const;
  std::optional<Specimen> make_large(const Recipe& wanted, Effort& effort);
  /// Less the sizes.
  std::vector<long long> values_in(Record record) const;

  testgen::ProblemPrograms& programs_;
  testgen::ProblemTools tools_;
  /// For nth_call. Tests that were chosen or typed are left out, so that adding them changes no search.
  Problem model_;
  std::uint64_t seed_;
  std::uint64_t calls_ = 0;
  Random random_;
  DrawRoles roles_;
  DrawEditor editor_;
  std::unordered_set<std::uint64_t> seen_;
  std::size_t longest_edited_;
};

}  // namespace judge::search
