#include "marks/contenders.hpp"

namespace judge::marks {
namespace {

bool overtakes(const Contender& next, const Contender& leader, double lead) {
  if (lead != 0) return lead < 0;
  return !next.came_late && (next.compiles || !leader.compiles);
}

}  // namespace

void Contenders::add(Contender next, bool best_counts) {
  const bool starts_afresh =
      !best_counts && !next.came_late && (next.compiles || std::ranges::none_of(all_, &Contender::compiles));
  if (starts_afresh) {
    all_.clear();
    doubtful_.reset();
  }
  if (all_.empty() || overtakes(next, all_[leader_], all_[leader_].mark.score - next.mark.score))
    leader_ = all_.size();
  if (all_.empty() || overtakes(next, all_[hoped_], all_[hoped_].best_case - next.best_case))
    hoped_ = all_.size();
  if (next.mark.is_pending() && (!doubtful_ || next.best_case > all_[*doubtful_].best_case))
    doubtful_ = all_.size();
  all_.push_back(std::move(next));
}

Mark Contenders::leader() const {
  Mark mark = all_[leader_].mark;
  mark.ceiling = hoped_leader().best_case;
  if (doubtful_ && all_[*doubtful_].best_case > mark.score && !mark.is_pending())
    mark.pending = all_[*doubtful_].mark.pending;
  return mark;
}

bool Contenders::was_marked(const Mark& mark, const Adjustment& given) const {
  if (!given.program) return all_.empty() || mark.first_copy == all_[leader_].mark.first_copy;
  return given.program->empty() ? !mark.attempt : mark.program.starts_with(*given.program);
}

}  // namespace judge::marks
