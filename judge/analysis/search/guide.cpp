#include "search/guide.hpp"

#include <cmath>

namespace judge::search {
namespace {

struct Interest {
  /// How many inputs are kept for one trait.
  std::size_t holders = 1;
  /// How many traits of the kind count. The rest are passed over.
  std::size_t variety = SIZE_MAX;
  bool steers = false;
};

Interest interest_in(Trait::Kind kind) {
  using enum Trait::Kind;
  switch (kind) {
    case outcome:
    case boundary:
      return {.holders = 6, .steers = true};
    // There must be enough to balance the answers.
    case answer:
      return {.holders = 24, .variety = 24, .steers = true};
    case near_boundary:
      return {.holders = 2, .steers = true};
    case path:
      return {.holders = 4, .variety = 150, .steers = true};
    case count:
      return {.steers = true};
    case ordinary:
      return {.holders = 20};
    case relation:
      return {.holders = 3};
    case form:
      return {.holders = 2};
    case form_and_answer:
      return {.variety = 1000};
    case form_and_path:
      return {.variety = 600};
    case near_miss:
      return {.holders = 3, .variety = 40};
    case near_miss_and_outcome:
      return {.variety = 300};
    case trick:
      return {.variety = 0};
    default:
      return {};
  }
}

}  // namespace

std::vector<double> measures_of(const Specimen& specimen) {
  const std::vector<double> numbers = numbers_in(specimen.answer);
  const double number = numbers.empty() ? 0 : numbers.front();
  return {static_cast<double>(specimen.steps), number, -number, static_cast<double>(specimen.answer.size())};
}

bool Guide::note_traits(const Specimen& specimen) {
  bool is_wanted = false;
  for (const Trait& trait : specimen.traits) {
    const Interest interest = interest_in(trait.kind);
    auto found = holders_.find(trait);
    if (found == holders_.end()) {
      if (variety_[trait.kind] == interest.variety) continue;
      ++variety_[trait.kind];
      found = holders_.try_emplace(trait).first;
      if (interest.steers) since_progress_ = 0;
    }
    Holders& holders = found->second;
    if (++holders.met > interest.holders) continue;
    is_wanted = true;
    if (!specimen.record) continue;
    if (holders.kept.empty() && interest.steers) steering_.push_back(trait);
    holders.kept.push_back(kept_.size());
  }
  return is_wanted;
}

bool Guide::note_leads(const Specimen& specimen, const std::vector<variants::ProbeReading>& readings) {
  bool is_nearer = false;
  for (const variants::ProbeReading& reading : readings) {
    for (const std::size_t side : {0U, 1U}) {
      const double gap = reading.gaps.at(side);
      if (!(gap > 0) || !specimen.record || !std::isfinite(gap + reading.lefts.at(side))) continue;
      const Lead lead{kept_.size(), {reading.lefts.at(side), side == 0 ? gap : -gap}};
      const auto [known, is_new] =
          leads_.try_emplace({static_cast<std::size_t>(reading.probe), side == 1}, lead);
      if (!is_new && gap > 0.9 * std::abs(known->second.nudge.change)) continue;
      known->second = lead;
      is_nearer = true;
    }
  }
  return is_nearer;
}

bool Guide::note_records(const Specimen& specimen) {
  const std::vector<double> measures = measures_of(specimen);
  records_.resize(measures.size(), -HUGE_VAL);
  record_holders_.resize(measures.size());
  bool is_record = false;
  for (std::size_t at = 0; at < measures.size(); ++at) {
    if (!specimen.record || !(measures[at] - 0.03 * std::abs(measures[at]) > records_[at])) continue;
    std::tie(records_[at], record_holders_[at], is_record) = std::tuple(measures[at], kept_.size(), true);
  }
  return is_record;
}

void Guide::consider(Specimen specimen, const std::vector<variants::ProbeReading>& readings) {
  ++since_progress_;
  // One that cannot be a test must not take the place of one that can.
  if (specimen.is_fragile) return;
  const std::array reasons{note_traits(specimen), note_leads(specimen, readings), note_records(specimen)};
  if (!contains(reasons, true)) return;
  for (const variants::ProbeReading& reading : readings) {
    if (specimen.record) by_probe_[static_cast<std::size_t>(reading.probe)].push_back(kept_.size());
  }
  keep(std::move(specimen));
}

std::optional<Guide::Parent> Guide::pick_lead(Random& random, std::optional<std::size_t> probe) const {
  const auto lead = probe
                        ? leads_.find({*probe, random.chance(50)})
                        : std::next(leads_.begin(), static_cast<std::ptrdiff_t>(random.index(leads_.size())));
  if (lead == leads_.end()) return std::nullopt;
  const auto met = holders_.find(Trait::of(Trait::Kind::boundary, lead->first.first));
  const bool is_settled =
      met != holders_.end() && met->second.met > 10 && std::abs(lead->second.nudge.change) <= 1;
  if (is_settled && !probe) return std::nullopt;
  return Parent{&kept_[lead->second.specimen],
                random.chance(60) ? std::optional(lead->second.nudge) : std::nullopt};
}

std::optional<Guide::Parent> Guide::pick(Random& random, std::optional<std::size_t> probe) const {
  if (steering_.empty()) return std::nullopt;
  const int roll = random.between(0, 99);
  if (const auto parent = roll < 30 && !leads_.empty() ? pick_lead(random, probe) : std::nullopt)
    return parent;
  if (probe && by_probe_.contains(*probe)) return Parent{&kept_[random.pick(by_probe_.at(*probe))]};
  if (roll < 45) {
    const auto is_answer = [](const Trait& trait) { return trait.kind == Trait::Kind::answer; };
    std::vector<Trait> answers;
    std::ranges::copy_if(steering_, std::back_inserter(answers), is_answer);
    if (!answers.empty()) return Parent{&kept_[random.pick(holders_.at(random.pick(answers)).kept)]};
  }
  if (roll >= 95) return Parent{&kept_[random.pick(record_holders_)]};
  if (const Specimen& any = kept_[random.index(kept_.size())]; roll >= 75 && any.record) return Parent{&any};
  int tries = random.between(1, 6);
  const Holders* rarest = &holders_.at(random.pick(steering_));
  while (--tries > 0) {
    const Holders& holders = holders_.at(random.pick(steering_));
    if (holders.met < rarest->met) rarest = &holders;
  }
  return Parent{&kept_[random.pick(rarest->kept)]};
}

}  // namespace judge::search
