#pragma once

#include "marks/mark.hpp"

namespace judge::marks {

/// An attempt, with the mark that its tests would give if it counted.
struct Contender {
  Mark mark{};
  /// Whether it came after the deadline that its author had at the time.
  bool came_late = false;
  /// False only if it is known not to.
  bool compiles = true;
  /// The most that its tests could give, after the penalty.
  double best_case = 0;
};

/// Those of one student's attempts at one problem that may count, of which the one that earns most does.
///
/// If the best attempt counts, that is all of them. If the last does, it is the last that came in time and
/// all that came after it, so a late attempt can only raise the mark. One that does not compile never
/// displaces one that does.
class Contenders {
 public:
  /// In the order in which they were made.
  void add(Contender next, bool best_counts);

  /// The mark of the one whose tests earn most; there must be one. It is pending while another, whose result
  /// is in doubt, might earn more.
  Mark leader() const;
  /// The one that would lead if every doubt ended well; there must be one.
  const Contender& hoped_leader() const { return all_[hoped_]; }
  const std::vector<Contender>& all() const { return all_; }
  /// Whether the points for a criterion were given for the program of `mark`.
  bool was_marked(const Mark& mark, const Adjustment& given) const;

 private:
  std::vector<Contender> all_;
  std::size_t leader_ = 0;
  std::size_t hoped_ = 0;
  /// Of those that are pending, the one with the best case.
  std::optional<std::size_t> doubtful_;
};

}  // namespace judge::marks
