#include "report/draw_comparison.hpp"

#include <cmath>

namespace judge::report {
namespace {

constexpr double kFewestCompared = 5;
constexpr double kLeastLead = 0.1;
/// Above the usual 2, since several problems are compared and groups are small.
constexpr double kLeastT = 2.5;

struct Moments {
  double count = 0;
  double sum = 0;
  double squares = 0;

  void add(double value) {
    ++count;
    sum += value;
    squares += value * value;
  }
  double mean() const { return sum / count; }
  double variance_of_mean() const { return std::max(0.0, squares - sum * mean()) / (count - 1) / count; }
};

}  // namespace

std::map<std::string, DrawStanding> compare_draw(const std::vector<DrawnResult>& results) {
  Moments all;
  std::map<std::string, Moments> leads;
  std::map<std::string, DrawStanding> standings;
  for (const DrawnResult& each : results) {
    all.add(each.share - each.other_share);
    leads[each.problem].add(each.share - each.other_share);
    standings[each.problem].mean += each.share;
  }
  for (auto& [problem, standing] : standings) {
    using enum DrawStanding::Finding;
    const Moments& own = leads.at(problem);
    const Moments others{all.count - own.count, all.sum - own.sum, all.squares - own.squares};
    standing.students = static_cast<std::size_t>(own.count);
    standing.mean /= own.count;
    if (std::min(own.count, others.count) < kFewestCompared) continue;
    standing.lead = own.mean() - others.mean();
    const double noise = std::sqrt(own.variance_of_mean() + others.variance_of_mean());
    standing.finding = standing.lead < 0 ? harder : easier;
    if (std::abs(standing.lead) < std::max(kLeastLead, kLeastT * noise)) standing.finding = alike;
  }
  return standings;
}

}  // namespace judge::report
