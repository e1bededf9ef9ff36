#include "search/breeder.hpp"

#include "search/input_traits.hpp"

namespace judge::search {
namespace {

/// A size is edited up to this. Larger inputs come from the generator alone.
constexpr long long kLargestSize = 200;
constexpr Bytes kLongestEdited = kibibytes(3);
constexpr Bytes kLongestMade = mebibytes(8);
/// Of the series that nth_call gives, in which sizes grow.
constexpr std::uint64_t kSmallCalls = 144;
constexpr double kGeneratorRun = 2000;
constexpr double kDescribedRun = 10;
constexpr double kByteMade = 0.05;

Problem model_of(const Problem& problem) {
  Problem model{problem.id, problem.folder};
  for (const TestSource& test : problem.tests) {
    if (test.recipe && !problem.has_default_tests && test.recipe->draws.empty() && !test.recipe->seed)
      model.tests.push_back(test);
  }
  if (model.tests.empty()) model.tests.push_back({.name = "", .recipe = Recipe()});
  return model;
}

/// Nothing if it is more than the least change.
std::optional<Lineage::Change> change_between(std::vector<long long> before, std::vector<long long> after) {
  using enum Lineage::Change;
  const auto same_start = std::ranges::mismatch(before, after).in1 - before.begin();
  for (std::vector<long long>* values : {&before, &after})
    values->erase(values->begin(), values->begin() + same_start);
  for (; !before.empty() && !after.empty() && before.back() == after.back(); after.pop_back())
    before.pop_back();
  if (before.size() + after.size() == 1) return before.empty() ? one_more : one_fewer;
  if (before.size() != after.size() || before.empty()) return std::nullopt;
  if (before.size() == 1)
    return Wide{before[0]} - after[0] == 1 || Wide{after[0]} - before[0] == 1 ? stepped : replaced;
  std::ranges::sort(before);
  std::ranges::sort(after);
  return before == after ? std::optional(reordered) : std::nullopt;
}

}  // namespace

Breeder::Breeder(testgen::ProblemPrograms& programs, std::uint64_t seed, std::vector<double> constants)
    : programs_(programs),
      tools_(programs),
      model_(model_of(programs.problem())),
      seed_(seed),
      random_(seed),
      editor_(random_, roles_, std::move(constants)),
      longest_edited_(kLongestEdited.size()) {}

void Breeder::learn_from(const Breeder& other) {
  std::tie(roles_, longest_edited_, calls_) = std::tie(other.roles_, other.longest_edited_, other.calls_);
  editor_.set_unit(other.editor_.unit());
}

std::optional<Specimen> Breeder::make(GeneratorCall call, bool keeps_record, Effort& effort) {
  effort.spend(programs_.problem().has(Role::generator) ? kGeneratorRun : kDescribedRun);
  try {
    const testgen::ProblemTools::Recording made =
        keeps_record
            ? tools_.record(call.recipe, call.seed)
            : testgen::ProblemTools::Recording{tools_.generate(call.recipe, call.seed), std::nullopt};
    effort.spend(kByteMade * static_cast<double>(made.input.size().count()));
    if (made.input.size() > kLongestMade) return std::nullopt;
    Specimen specimen{std::move(call), made.input.contents()};
    if (made.record && made.input.size() <= kLargestProbed) specimen.record = Record::parse(*made.record);
    // An edited record may have held values that the generator did not take.
    if (!specimen.call.recipe.draws.empty())
      specimen.call.recipe.draws = std::string(trim(made.record.value_or(""))) + " ";
    return specimen;
  } catch (const testgen::ProgramFailure&) {
    effort.spend(kDescribedRun * 100);
    return std::nullopt;  // Narrowed bounds and edited draws can contradict each other.
  }
}

std::optional<Specimen> Breeder::replay(const Record& record, Effort& effort) {
  const Recipe usual = nth_call(model_, {}, seed_, 0).recipe;
  return make({{.arguments = usual.arguments, .generator = usual.generator, .draws = record.text() + " "}},
              true, effort);
}

std::optional<Specimen> Breeder::if_new(std::optional<Specimen> made) {
  if (!made || (!made->call.recipe.draws.empty() && made->input.size() > longest_edited_))
    return std::nullopt;
  return seen_.insert(mixed(0, made->input)).second ? std::move(made) : std::nullopt;
}

std::vector<Specimen> Breeder::fresh(std::size_t count, Effort& effort) {
  std::vector<Specimen> made;
  const double enough = effort.left() * 0.8;
  for (const std::uint64_t end = calls_ + count; calls_ < end && effort.left() > enough; ++calls_) {
    GeneratorCall call =
        nth_call(model_, programs_.bounds(), seed_ + calls_ / kSmallCalls, calls_ % kSmallCalls);
    // Where the narrowed bounds give nothing, the whole ones may.
    if (made.empty() && calls_ % kSmallCalls > kSmallCalls / 2) call.recipe.bounds = programs_.bounds();
    if (std::optional<Specimen> specimen = if_new(make(call, true, effort));
        specimen && specimen->input.size() <= kLargestProbed.size())
      made.push_back(std::move(*specimen));
  }
  std::ranges::stable_sort(made, {}, [](const Specimen& each) { return each.input.size(); });
  if (!made.empty()) longest_edited_ = std::max(longest_edited_, 2 * made.front().input.size());
  int decimals = 0;
  for (const Specimen& each : made) {
    for (const std::string& word : words(each.input.substr(0, 200))) {
      if (parse_number<double>(word))
        decimals = std::max(decimals, std::min(inputs::decimals_in(word), inputs::kMostDecimals));
    }
  }
  if (decimals > 0) editor_.set_unit(inputs::parse_scaled("1", decimals).value());
  return made;
}

std::vector<Specimen> Breeder::enumerate(const Specimen& model, Enumerated values, std::size_t most,
                                         Effort& effort) {
  Record record = model.record.value();
  learn_roles(record, effort);
  const DrawView view(record);
  // Among reals, a comparison's sides meet exactly where the values are whole.
  const auto step_of = [&](const Draw& draw) {
    return values == Enumerated::whole && !roles_.at(draw.role).is_size ? editor_.unit() : 1;
  };
  if (values == Enumerated::whole && editor_.unit() == 1) return {};
  const auto ranges_within = [&](Wide reach) {
    std::vector<Range> ranges;
    Wide count = 1;
    for (const Draw& draw : view.all) {
      const auto [whole, is_size] = roles_.at(draw.role);
      const Range range{whole.low / step_of(draw), whole.high / step_of(draw)};
      const Wide centre = std::clamp<Wide>(0, range.low, range.high);
      const Range& near =
          ranges.emplace_back(is_size ? Range{*draw.value, *draw.value}
                                      : Range{saturated(std::max<Wide>(range.low, centre - reach)),
                                              saturated(std::min<Wide>(range.high, centre + reach))});
      count = saturated(count * (Wide{near.high} - near.low + 1));
    }
    return std::pair(ranges, static_cast<std::size_t>(count));
  };
  Wide reach = most;
  if (ranges_within(reach).second > most) {
    while (reach > 0 && ranges_within(reach).second > most / 5) reach = reach * 9 / 10;
  }
  const auto [ranges, count] = ranges_within(reach);
  std::vector<Specimen> made;
  for (std::size_t number = 0; number < count; ++number) {
    for (std::size_t at = 0, rest = number; at < ranges.size(); ++at) {
      const auto width = static_cast<std::size_t>(ranges[at].high - ranges[at].low + 1);
      *view.all[at].value =
          (ranges[at].low + static_cast<std::int64_t>(rest % width)) * step_of(view.all[at]);
      rest /= width;
    }
    if (std::optional<Specimen> specimen = if_new(replay(record, effort)))
      made.push_back(std::move(*specimen));
  }
  random_.shuffle(made);
  return made;
}

std::set<std::string> Breeder::size_bounds() const {
  if (!programs_.problem().has(Role::generator) && programs_.inference().description)
    return inputs::size_names(*programs_.inference().description);
  std::set<std::string> names;
  for (const auto& [name, range] : programs_.bounds()) {
    if (range.low >= 0 && range.high <= 1'000'000) names.insert(name);
  }
  return names;
}

std::set<std::string> Breeder::shapes() const {
  const Problem& problem = programs_.problem();
  std::set<std::string> names;
  if (!problem.has(Role::generator)) names = {"sorted", "reversed", "few", "equal"};
  if (!problem.has(Role::generator) && has_text(problem.description, "tree")) names.insert({"path", "star"});
  for (const TestSource& test : model_.tests) names.insert(test.recipe->shape);
  names.erase("");
  return names;
}

/// It is tried with a few seeds, since the generator may refuse some.
std::optional<Specimen> Breeder::make_large(const Recipe& wanted, Effort& effort) {
  for (int tries = 0; tries < 3 && !effort.is_spent(); ++tries) {
    GeneratorCall call = nth_call(model_, wanted.bounds, seed_ + 1, ++calls_);
    std::tie(call.recipe.bounds, call.recipe.shape, call.recipe.favour_edges) =
        std::tie(wanted.bounds, wanted.shape, wanted.favour_edges);
    std::optional<Specimen> made = make(call, false, effort);
    if (!made) continue;
    made = if_new(std::move(made));
    return made && made->input.size() <= kLongestEdited.size() ? make(call, true, effort) : made;
  }
  return std::nullopt;
}

std::vector<Specimen> Breeder::largest(Effort& effort) {
  const std::set<std::string> sizes = size_bounds();
  Bounds full = programs_.bounds();
  for (auto& [name, range] : full) range.low = sizes.contains(name) ? range.high : range.low;
  std::vector<Specimen> made;
  const auto add = [&](const Bounds& bounds, const std::string& shape, bool favours_edges) {
    std::optional<Specimen> specimen =
        make_large({.bounds = bounds, .shape = shape, .favour_edges = favours_edges}, effort);
    if (!specimen) return;
    if (!sizes.empty() && bounds == full)
      specimen->traits = {Trait::of(Trait::Kind::extreme, "full", shape, favours_edges)};
    made.push_back(std::move(*specimen));
  };
  const auto pinned = [](Bounds bounds, const std::string& name, std::int64_t end) {
    bounds[name] = {end, end};
    return bounds;
  };
  add(full, "", false);
  for (const auto& [name, range] : programs_.bounds()) {
    for (const std::int64_t end : {range.high, range.low}) add(pinned(full, name, end), "", false);
  }
  for (const std::string& shape : shapes()) add(full, shape, false);
  // One size may be at its greatest only while the others are small, and a length may have no bound to pin
  // it.
  for (const std::string& name : sizes) {
    if (programs_.bounds().contains(name))
      add(pinned(nth_call(model_, programs_.bounds(), seed_, kSmallCalls / 3).recipe.bounds, name,
                 full.at(name).high),
          "", false);
  }
  for (int more = 0; more < 12; ++more) add(more < 2 ? full : programs_.bounds(), "", more % 3 != 2);
  return made;
}

std::optional<Specimen> Breeder::ordinary(const Specimen& parent, Effort& effort) {
  Record record = parent.record.value();
  editor_.redraw(record);
  std::optional<Specimen> made = if_new(replay(record, effort));
  if (made) made->traits = {Trait::of(Trait::Kind::ordinary)};
  return made;
}

std::vector<long long> Breeder::values_in(Record record) const {
  std::vector<long long> values;
  for (const Draw& draw : DrawView(record).all) {
    if (!roles_.contains(draw.role) || !roles_.at(draw.role).is_size) values.push_back(*draw.value);
  }
  return values;
}

std::optional<Specimen> Breeder::child(const Specimen& parent, const Specimen& other,
                                       const std::optional<Nudge>& nudge, Effort& effort) {
  Record record = parent.record.value();
  if (nudge) editor_.nudge(record, *nudge);
  if (!nudge)
    editor_.edit(record, other.record.value_or(Record()),
                 numbers_in(random_.chance(70) ? parent.answer : other.answer));
  std::optional<Specimen> made = if_new(replay(record, effort));
  const auto answer = std::ranges::find(parent.traits, Trait::Kind::answer, &Trait::kind);
  if (!made || !made->record || answer == parent.traits.end()) return made;
  if (const auto change = change_between(values_in(*parent.record), values_in(*made->record)))
    made->lineage = {*change, *answer};
  return made;
}

/// Sets the draw to far-off values, and sees what the generator makes of them.
DrawRole Breeder::try_role(const Record& record, std::size_t position, Effort& effort) {
  DrawRole role;
  for (const long long value : {0LL, kLargestSize, LLONG_MIN, LLONG_MAX}) {
    Record edited = record;
    const DrawView view(edited);
    // A draw without a sign takes a negative value as a very large one.
    if (role.is_size && value != std::clamp(value, 0LL, kLargestSize)) break;
    *view.all[position].value = value;
    std::optional<Specimen> made = replay(edited, effort);
    role.is_size = role.is_size || (made && !made->record);
    if (!made || !made->record) continue;
    const DrawView taken(*made->record);
    role.is_size = role.is_size || taken.all.size() != view.all.size();
    const auto same = std::ranges::find(taken.all, view.all[position].role, &Draw::role);
    if (same != taken.all.end())
      role.range = {std::min<std::int64_t>(role.range.low, *same->value),
                    std::max<std::int64_t>(role.range.high, *same->value)};
  }
  return role;
}

void Breeder::learn_roles(Record& record, Effort& effort) {
  const DrawView view(record);
  for (std::size_t position = 0; position < view.all.size(); ++position) {
    const Draw& draw = view.all[position];
    if (!roles_.contains(draw.role)) roles_[draw.role] = try_role(record, position, effort);
    Range& range = roles_[draw.role].range;
    const std::int64_t value = *draw.value;
    if (!roles_[draw.role].is_size || value <= kLargestSize || range.low > range.high)
      range = {std::min(range.low, value), std::max(range.high, value)};
  }
}

void Breeder::describe(Specimen& specimen, Effort& effort) {
  if (specimen.input.size() > longest_edited_) specimen.record.reset();
  add_text_traits(std::string_view(specimen.input).substr(0, kLargestProbed.size()), specimen.traits);
  if (!specimen.record) return;
  learn_roles(*specimen.record, effort);
  const DrawView view(*specimen.record);
  add_repeated_traits(view, numbers_in(specimen.answer), specimen.traits);
  add_draw_traits(view, roles_, editor_.unit(), editor_.constants(), specimen.traits);
}

}  // namespace judge::search
