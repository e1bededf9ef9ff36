#include "search/run_traits.hpp"

#include <bit>
#include <cmath>

#include "edits/pieces.hpp"
#include "search/numbers.hpp"

namespace judge::search {
namespace {

using variants::Probe;
using variants::ProbeReading;

constexpr std::size_t kMostPieces = 400;
constexpr double kFewestConverging = 3;

int bucket_of(double count) {
  if (count >= 10) return 4;
  return count < 3 ? static_cast<int>(std::max(count, 0.0)) : 3;
}

bool is_comparison(const std::vector<Probe>& probes, const ProbeReading& reading) {
  return probes[static_cast<std::size_t>(reading.probe)].kind == Probe::Kind::comparison;
}

double passes_of(const ProbeReading& reading) {
  return reading.counts[0] + reading.counts[1] + reading.counts[2];
}

void add_comparison_traits(const ProbeReading& reading, const std::vector<double>& constants,
                           Traits& traits) {
  using enum Trait::Kind;
  const auto probe = static_cast<std::size_t>(reading.probe);
  // One comparison has a boundary for each entry of a table, such as the lengths of the months.
  const auto note_constant = [&](std::size_t side, double value) {
    if (passes_of(reading) == 1 && std::ranges::binary_search(constants, value))
      traits.push_back(Trait::of(near_boundary, probe, side, std::bit_cast<std::uint64_t>(value)));
  };
  for (const std::size_t side : {0U, 1U}) {
    if (reading.counts.at(2 * side) == 0) continue;
    traits.push_back(Trait::of(count, probe, side));
    if (reading.gaps.at(side) > 1) continue;
    traits.push_back(Trait::of(near_boundary, probe, side));
    note_constant(side, reading.lefts.at(side) + (side == 0 ? 1 : -1));
  }
  if (reading.counts[1] == 0) return;
  traits.push_back(Trait::of(boundary, probe));
  note_constant(2, reading.met);
}

/// A letter or two may be in the source by chance, unless they start a text.
bool is_written_in(std::string_view source, std::string_view word) {
  return word.size() > 3
             ? has_text(source, word)
             : std::ranges::any_of(std::array{"\"{}\"", "\"{}\\", "\"{} ", "'{}'"}, [&](const char* form) {
                 return has_text(source, fmt::format(fmt::runtime(form), word));
               });
}

void add_number_forms(std::string_view piece, double number, std::size_t place, Traits& traits) {
  const bool has_point = has_text(piece, ".");
  const std::array facts{number == 0,
                         number == 1,
                         number < 0,
                         std::abs(number) < 1 && number != 0,
                         std::abs(number) > 32767,
                         std::abs(number) > 16'777'216,
                         std::abs(number) > INT32_MAX,
                         has_point && number == std::round(number),
                         !has_point && piece.size() > 1 && piece.starts_with('0'),
                         piece.size() > 1 && piece.ends_with('0')};
  for (std::size_t index = 0; index < facts.size(); ++index) {
    if (facts.at(index)) traits.push_back(Trait::of(Trait::Kind::form, "answer", place, index));
  }
}

}  // namespace

Trait outcome_trait(std::size_t probe, bool truth) {
  return Trait::of(Trait::Kind::outcome, probe, truth);
}

void add_probe_traits(const Subject& subject, const std::vector<ProbeReading>& readings, Traits& traits) {
  std::uint64_t taken = 0;
  for (const ProbeReading& reading : readings) {
    const auto probe = static_cast<std::size_t>(reading.probe);
    if (is_comparison(subject.probes(), reading)) {
      add_comparison_traits(reading, subject.constants(), traits);
      if (reading.counts[1] > 0) taken = mixed(taken, 2 * probe);
      continue;
    }
    for (const std::size_t side : {0U, 1U}) {
      const double times = reading.counts.at(2 * side);
      traits.push_back(Trait::of(Trait::Kind::count, probe, side, bucket_of(times), passes_of(reading) == 1));
      if (times == 0) continue;
      traits.push_back(outcome_trait(probe, side == 1));
      taken = mixed(taken, 2 * probe + side);
    }
  }
  traits.push_back(Trait::of(Trait::Kind::path, taken));
}

Trait add_answer_traits(std::string_view answer, std::string_view source, Traits& traits) {
  const std::vector<std::string_view> pieces = edits::pieces_of(answer, kMostPieces);
  std::set<std::string_view> classes;
  std::size_t numbers = 0;
  for (const std::string_view piece : pieces) {
    const auto number = edits::is_number_piece(piece) ? parse_number<double>(piece) : std::nullopt;
    if (number) add_number_forms(piece, *number, std::min<std::size_t>(numbers++, 2), traits);
    // A lone 0, 1 or -1 is often a way of saying no or yes.
    if (number)
      classes.insert(words(answer.substr(0, 20)).size() == 1 && (*number == 0 || std::abs(*number) == 1)
                         ? piece
                         : "number");
    const bool is_word = edits::is_word_piece(piece);
    if (is_word) classes.insert(is_written_in(source, piece) ? piece : "word");
  }
  std::uint64_t kind = 0;
  for (const std::string_view each : classes) kind = mixed(kind, each);
  const auto found = std::ranges::find(traits, Trait::Kind::path, &Trait::kind);
  const std::uint64_t path = found == traits.end() ? 0 : found->id;
  for (std::size_t at = 0, size = traits.size(); at < size; ++at) {
    const Trait form = traits[at];
    if (form.kind != Trait::Kind::form && form.kind != Trait::Kind::relation) continue;
    traits.push_back(Trait::of(Trait::Kind::form_and_answer, form.id, kind));
    traits.push_back(Trait::of(Trait::Kind::form_and_path, form.id, path));
  }
  traits.push_back(Trait::of(Trait::Kind::form, "words",
                             bucket_of(static_cast<double>(words(answer.substr(0, 200)).size()))));
  return traits.emplace_back(Trait::of(Trait::Kind::answer, kind));
}

void add_near_miss_traits(const Lineage& lineage, Trait answer, Traits& traits) {
  if (lineage.answer == answer) return;
  const Trait miss = Trait::of(Trait::Kind::near_miss, lineage.answer.id, answer.id, lineage.change);
  for (std::size_t at = 0, size = traits.size(); at < size; ++at) {
    if (traits[at].kind == Trait::Kind::outcome)
      traits.push_back(Trait::of(Trait::Kind::near_miss_and_outcome, miss.id, traits[at].id));
  }
  traits.push_back(miss);
}

std::int64_t steps_in(const std::vector<Probe>& probes, const std::vector<ProbeReading>& readings) {
  double steps = 0;
  for (const ProbeReading& reading : readings)
    steps += is_comparison(probes, reading) ? 0 : reading.counts[0] + reading.counts[2];
  return steps >= 0 && steps < 1e15 ? static_cast<std::int64_t>(steps) : 0;
}

bool is_fragile(const Subject& subject, std::string_view input, const std::vector<ProbeReading>& readings) {
  // 7.4 + 0.1 is 7.5, but 7.5 - 7.4 is not 0.1. Two values that were both typed are equal in any program.
  const auto met_by_luck = [&](const ProbeReading& reading) {
    if (reading.has_real == 0 || reading.counts[1] == 0) return false;
    const std::vector<double> given = numbers_in(input);
    const bool is_constant = reading.met == 0 || contains(subject.constants(), reading.met);
    const auto typed = std::ranges::count_if(
        given, [&](double each) { return std::abs(each - reading.met) <= 1e-7 * std::abs(each); });
    return typed + (is_constant ? 1 : 0) < 2 &&
           std::ranges::any_of(given, [](double each) { return std::fmod(each * 1024, 1) != 0; });
  };
  const auto is_noise = [](const ProbeReading& reading, std::size_t side) {
    const double gap = reading.gaps.at(side);
    const double left = std::abs(reading.lefts.at(side));
    return gap > 0 && gap < 1e-3 && gap < 1e-12 * (gap == left ? 1 : left);
  };
  return std::ranges::any_of(readings, [&](const ProbeReading& each) {
    // A loop that closes in on a value is meant to come that near.
    return passes_of(each) <= kFewestConverging &&
           (is_noise(each, 0) || is_noise(each, 1) || met_by_luck(each));
  });
}

}  // namespace judge::search
