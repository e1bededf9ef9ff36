// Puts a problem's tests in order. The samples come first, as a group of their own. Then each declared group,
// or else the one default group, gets its generated tests and then its files from cases/. Bounds narrow from
// the problem to the group to the test. Groups that state no points share what is left of 100.

#include "problem/test_plan.hpp"

#include <fmt/format.h>
#include <fnmatch.h>

#include <set>

#include "base/error.hpp"
#include "inputs/generation.hpp"
#include "problem/call_list.hpp"
#include "problem/test_files.hpp"
#include "problem/unit_tests.hpp"

namespace judge {
namespace {

constexpr std::int64_t kMostTests = 100'000;
constexpr std::size_t kMostGroups = 1000;
constexpr int kDefaultRandomTests = 10;
constexpr double kDefaultPoints = 100;

Strings recipe_keys() {
  return {"count", "shape", "edges", "seed", "args"};
}

void require_plain_name(const Yaml& place, const std::string& name) {
  if (!is_plain_name(name)) place.fail(in_quotes(name) + " cannot be a name; " + std::string(kPlainNameRule));
}

/// With a description, `described` are its bounds, and the map may define other values too.
Bounds declare_bounds(const Yaml& map, const std::optional<Bounds>& described) {
  Bounds bounds;
  for (const Yaml& entry : map.entries()) {
    require_plain_name(entry, entry.key());
    if (contains(recipe_keys(), lowercase(entry.key())))
      entry.fail("this word has its own meaning in a test; choose another name");
    if (!described) bounds[entry.key()] = read_range(entry);
  }
  return described.value_or(bounds);
}

/// Applies those entries of `map` that name a bound. Any other key must be among `other_keys`.
Bounds narrow(Bounds bounds, const Yaml& map, const Strings& other_keys) {
  Strings known = other_keys;
  for (const auto& [name, range] : bounds) known.push_back(name);
  for (const Yaml& entry : map.entries()) {
    const auto bound = bounds.find(entry.key());
    if (bound == bounds.end()) {
      if (contains(other_keys, lowercase(entry.key()))) continue;
      entry.fail("unknown key, and no bound has this name" + suggestion(entry.key(), known));
    }
    const Range range = read_range(entry);
    if (range.low < bound->second.low || range.high > bound->second.high) {
      entry.fail(fmt::format("this reaches outside the bound {}..{}", bound->second.low, bound->second.high));
    }
    bound->second = range;
  }
  return bounds;
}

/// With none chosen, they are drawn blindly, as they are for an interactive problem.
std::vector<TestSource> default_tests(const Bounds& bounds, const std::vector<Recipe>& chosen) {
  std::vector<TestSource> tests;
  for (Recipe recipe : chosen) {
    if (!recipe.seed) recipe.bounds = bounds;
    tests.push_back({.name = chosen_name(tests.size()), .recipe = std::move(recipe)});
  }
  for (int index = 0; chosen.empty() && index < 2 * kDefaultRandomTests; ++index) {
    const bool favours_edges = index >= kDefaultRandomTests;
    tests.push_back(
        {.name = fmt::format("{}-{:02}", favours_edges ? "edges" : "random", index % kDefaultRandomTests + 1),
         .recipe = Recipe{.bounds = bounds, .favour_edges = favours_edges}});
  }
  return tests;
}

class Planner {
 public:
  Planner(const Yaml& root, Problem& problem) : root_(root), problem_(problem), groups_(root.find("groups")) {
    std::optional<Bounds> described;
    if (root.find("input")) {
      const inputs::Description description = inputs::read_description(root);
      problem.description = to_yaml(description);
      described = description.bounds;
    }
    if (const auto map = root.find("bounds")) bounds_ = declare_bounds(*map, described);
  }

  void plan(const std::optional<Strings>& unit_tests) {
    problem_.bounds = bounds_;
    problem_.declares_groups = groups_.has_value();
    add_samples();
    find_cases();
    find_unit_tests(unit_tests);
    if (problem_.awaits_unit_tests) return;
    if (groups_) {
      add_declared_groups();
    } else {
      add_default_group();
    }
    finish_unit_tests();
    std::set<std::string> names;
    for (const TestSource& test : problem_.tests) {
      if (!names.insert(test.name).second) root_.fail("two tests are named " + in_quotes(test.name));
      problem_.takes_arguments = problem_.takes_arguments ||
                                 (!problem_.has_calls() && (!test.arguments.empty() || !test.files.empty()));
      if (!test.has_answer() && !problem_.has(Role::reference) && problem_.has_plain_tests()) {
        throw InputError(
            fmt::format("{}: the test {} has no answer, and there is no reference.cpp to give one",
                        problem_.folder.string(), test.name));
      }
    }
  }

 private:
  void find_cases() {
    const std::optional<Yaml> folder = root_.find("cases");
    if (!folder) {
      cases_ = read_calls(root_, problem_);
      append(cases_, tests_in(problem_.folder / "cases"));
      return;
    }
    if (folder->text() != "." || groups_ || !problem_.tests.empty())
      folder->fail("this can only be \".\", in a problem with no groups and no samples/");
    cases_ = tests_in(problem_.folder);
  }

  std::vector<TestSource> tests_in(const fs::path& folder) const {
    std::vector<TestSource> tests = find_test_files(folder);
    if (problem_.has_calls()) std::ranges::for_each(tests, read_call_file);
    return tests;
  }

  void find_unit_tests(const std::optional<Strings>& listed) {
    if (!problem_.has_unit_tests()) return;
    const bool has_other_programs = problem_.programs.size() > (problem_.has(Role::reference) ? 1U : 0U);
    if (!cases_.empty() || !problem_.tests.empty() || has_other_programs || !problem_.wrappings.empty() ||
        problem_.generates())
      root_.fail(
          "a problem with unit_tests/ has no use for samples/, cases/, input, or any program but its "
          "reference");
    problem_.awaits_unit_tests = !listed && !solution_for_unit_tests(problem_).empty();
    if (problem_.awaits_unit_tests) return;
    try {
      for (const std::string& own : listed ? *listed : unit_test_names(problem_.unit_tests)) {
        const std::string& name = units_.emplace_back(plain_unit_name(own));
        if (name != own) frameworks_names_[name] = own;
      }
    } catch (const InputError& error) {
      throw InputError(problem_.folder.string() + ": " + error.what());
    }
  }

  static bool selects(const Yaml& pattern, const std::string& name) {
    return fnmatch(pattern.text().c_str(), name.c_str(), 0) == 0 || name.starts_with(pattern.text() + ".") ||
           name.starts_with(pattern.text() + "-");
  }

  /// Adds to the latest group the unit tests that `patterns` select, and that no earlier group has.
  void add_unit_tests(const Yaml& patterns) {
    for (const Yaml& pattern : patterns.items()) {
      const auto is_selected = [&](const std::string& name) { return selects(pattern, name); };
      for (const std::string& name : units_) {
        if (is_selected(name)) add_unit_test(name);
      }
      if (std::erase_if(units_, is_selected) == 0)
        pattern.fail("no unit test that is still without a group matches " + in_quotes(pattern.text()));
    }
  }

  void add_unit_test(const std::string& name) {
    require_plain_name(root_, name);
    problem_.tests.push_back(
        {.name = name, .group = problem_.groups.size() - 1, .text = frameworks_names_[name]});
  }

  void finish_unit_tests() {
    if (!units_.empty()) root_.fail("the unit test " + units_.front() + " is in no group");
    const std::optional<Yaml> samples = root_.filled("samples");
    if (!samples) return;
    if (!problem_.has_unit_tests())
      samples->fail("this is for unit tests; other samples go in the folder samples/");
    for (const Yaml& pattern : samples->items()) {
      const auto is_selected = [&](const TestSource& test) { return selects(pattern, test.name); };
      if (std::ranges::none_of(problem_.tests, is_selected))
        pattern.fail("no unit test matches " + in_quotes(pattern.text()));
      for (TestSource& test : problem_.tests) test.sample = test.sample || is_selected(test);
    }
  }

  void add_samples() {
    std::vector<TestSource> samples = tests_in(problem_.folder / "samples");
    if (samples.empty()) return;
    problem_.groups.push_back({.name = std::string(kSampleGroup), .bounds = bounds_});
    for (TestSource& sample : samples) add_test(std::move(sample));
  }

  void add_default_group() {
    const std::size_t samples = problem_.tests.size();
    problem_.groups.push_back({std::string(kDefaultGroup), kDefaultPoints, Group::Scoring::sum, {}, bounds_});
    if (const auto tests = root_.find("tests")) {
      add_recipes(*tests);
    } else if (problem_.generates()) {
      problem_.has_default_tests = true;
      for (TestSource& test : default_tests(bounds_, {})) add_test(std::move(test));
    }
    for (TestSource& fixed : cases_) add_test(std::move(fixed));
    for (const std::string& name : units_) add_unit_test(name);
    units_.clear();
    if (problem_.tests.empty()) {
      throw InputError(
          problem_.folder.string() +
          " has no tests: put NAME.in files in cases/, describe the input, or add generator.cpp");
    }
    if (problem_.tests.size() == samples) {  // With nothing else to go on, the samples carry the points.
      problem_.groups = {{std::string(kSampleGroup), kDefaultPoints, Group::Scoring::sum, {}, bounds_}};
    }
  }

  void add_declared_groups() {
    if (const auto tests = root_.find("tests")) tests->fail("with groups, each group lists its own tests");
    const std::vector<Yaml> declared = groups_->items();
    if (declared.empty() || declared.size() > kMostGroups) {
      groups_->fail(fmt::format("expected a list of 1 to {} groups", kMostGroups));
    }
    Strings names;
    for (const Yaml& entry : declared) {
      entry.allow_keys(
          {"name", "points", "scoring", "depends_on", "bounds", "tests", "time_limit", "memory_limit"});
      names.push_back(entry.at("name").text());
    }
    for (const TestSource& fixed : cases_) {
      const std::string folder = owner_of(fixed, names.back());
      if (contains(names, folder)) continue;
      throw InputError(
          fmt::format("{}: no group is named {}{}",
                      (fixed.input.empty() ? problem_.folder / fixed.name : fixed.input).string(),
                      in_quotes(folder), suggestion(folder, names)));
    }
    std::vector<std::size_t> without_points;
    for (const Yaml& entry : declared) {
      if (!entry.find("points")) without_points.push_back(problem_.groups.size());
      add_group(entry, names.back());
    }
    const double left = kDefaultPoints - problem_.max_score();
    if (!without_points.empty() && left <= 0)
      groups_->fail("some groups have no points, and none of the 100 are left for them");
    for (const std::size_t index : without_points) {
      problem_.groups[index].points = left / static_cast<double>(without_points.size());
    }
  }

  /// cases/GROUP/NAME.in is in that group, and cases/NAME.in in the last.
  static std::string owner_of(const TestSource& fixed, const std::string& last_group) {
    return has_text(fixed.name, "/") ? fixed.name.substr(0, fixed.name.find('/')) : last_group;
  }

  void add_group(const Yaml& entry, const std::string& last_group) {
    Strings earlier;
    for (const Group& group : problem_.groups) earlier.push_back(group.name);
    const Yaml name = entry.at("name");
    Group group{.name = name.text(), .bounds = bounds_};
    require_plain_name(name, group.name);
    if (group.name == kSampleGroup) name.fail("this group is made from the folder samples/");
    if (contains(earlier, group.name)) name.fail("two groups have this name");
    if (const auto points = entry.find("points")) group.points = points->real(0, 1e6);
    if (const auto scoring = entry.find("scoring"))
      group.scoring = static_cast<Group::Scoring>(scoring->choice({"all", "sum", "best"}));
    if (const auto bounds = entry.find("bounds")) group.bounds = narrow(bounds_, *bounds, {});
    for (const Yaml& need : entry.items_at("depends_on")) {
      const auto found = std::ranges::find(earlier, need.text());
      if (found == earlier.end())
        need.fail("no earlier group is named " + in_quotes(need.text()) + suggestion(need.text(), earlier));
      group.depends_on.push_back(static_cast<std::size_t>(found - earlier.begin()));
    }
    problem_.groups.push_back(group);

    const std::size_t before = problem_.tests.size();
    if (const auto tests = entry.find("tests")) add_recipes(*tests);
    for (TestSource fixed : cases_) {
      if (owner_of(fixed, last_group) != group.name) continue;
      fixed.name.erase(0, fixed.name.find('/') + 1);
      add_test(std::move(fixed));
    }
    if (problem_.tests.size() == before)
      name.fail("this group has no tests: list some, or put inputs in cases/" + group.name + "/");
    limit_tests(entry, before);
  }

  void limit_tests(const Yaml& entry, std::size_t first) {
    const std::optional<Yaml> time = entry.find("time_limit");
    const std::optional<Yaml> memory = entry.find("memory_limit");
    for (std::size_t index = first; index < problem_.tests.size(); ++index) {
      if (time) problem_.tests[index].time_limit = time->parsed(parse_time_limit);
      if (memory) problem_.tests[index].memory_limit = memory->parsed(parse_memory_limit);
    }
  }

  void add_recipes(const Yaml& tests) {
    if (problem_.has_unit_tests()) {
      add_unit_tests(tests);
      return;
    }
    for (const Yaml& entry : tests.entries()) {
      if (!problem_.generates())
        entry.fail("there is no generator.cpp, and no description of the input, to make this test");
      require_plain_name(entry, entry.key());
      Recipe recipe{.bounds = narrow(problem_.groups.back().bounds, entry, recipe_keys())};
      if (const auto shape = entry.find("shape")) {
        const Strings shapes = words(inputs::kShapes);
        recipe.shape = problem_.has(Role::generator) ? shape->text() : shapes[shape->choice(shapes)];
      }
      if (const auto edges = entry.find("edges")) recipe.favour_edges = edges->boolean();
      if (const auto seed = entry.find("seed")) recipe.salt = seed->integer(0, INT64_MAX);
      if (const auto args = entry.find("args")) recipe.arguments = args->arguments();
      if (const auto count = entry.find("count")) {
        add_numbered(entry.key(), recipe, count->integer(1, kMostTests));
      } else {
        add_test({.name = entry.key(), .recipe = recipe});
      }
    }
  }

  void add_numbered(const std::string& name, const Recipe& recipe, std::int64_t count) {
    for (int number = 1; number <= count; ++number) {
      add_test({.name = fmt::format("{}-{:02}", name, number), .recipe = recipe});
    }
  }

  /// Adds a test to the latest group.
  void add_test(TestSource test) {
    if (std::ssize(problem_.tests) == kMostTests)
      root_.fail(fmt::format("there are more than {} tests", kMostTests));
    test.group = problem_.groups.size() - 1;
    const std::string& group = problem_.groups.back().name;
    if (groups_ || group == kSampleGroup) test.name = group + "/" + test.name;
    problem_.tests.push_back(std::move(test));
  }

  const Yaml& root_;
  Problem& problem_;
  std::optional<Yaml> groups_;
  Bounds bounds_;
  std::vector<TestSource> cases_;
  /// The unit tests that have no group yet.
  Strings units_;
  std::map<std::string, std::string> frameworks_names_;
};

}  // namespace

Range read_range(const Yaml& value) {
  const std::string text = value.is_list() ? join(value.texts(), "..") : value.text();
  const std::size_t dots = text.find("..");
  const auto low = parse_end(text.substr(0, dots));
  const auto high = dots == std::string::npos ? low : parse_end(text.substr(dots + 2));
  if (!low || !high || *low > *high) {
    value.fail("expected a whole number or a range such as 1..100 or 0..1e9, not " + in_quotes(text));
  }
  return {*low, *high};
}

void read_test_plan(const Yaml& root, Problem& problem, const std::optional<Strings>& unit_tests) {
  Planner(root, problem).plan(unit_tests);
}

void adopt(Problem& problem, Choice choice) {
  if (!problem.has_default_tests) choice = {.weights = std::move(choice.weights)};
  if (!problem.can_be_weighed()) choice.weights.clear();
  const std::size_t group = problem.groups.size() - 1;
  if (problem.has_default_tests) {
    std::erase_if(problem.tests, [](const TestSource& test) { return test.recipe.has_value(); });
    auto place = std::ranges::find(problem.tests, group, &TestSource::group);
    for (TestSource& test : default_tests(problem.bounds, choice.recipes)) {
      if (std::ranges::count(problem.tests, test.name, &TestSource::name) > 0)
        throw InputError(
            fmt::format("{}: judge has a test of its own named {}; rename yours", problem.id, test.name));
      test.group = group;
      place = std::next(problem.tests.insert(place, std::move(test)));
    }
  }
  problem.choice = std::move(choice);
  const std::map<std::string, double>& weights = problem.choice.weights;
  const auto weight_of = [&](const TestSource& test) {
    if (test.group != group) return 0.0;
    return weights.contains(test.name) ? weights.at(test.name) : 1;
  };
  double all = 0;
  for (const TestSource& test : problem.tests) all += weight_of(test);
  for (TestSource& test : problem.tests) {
    test.points.reset();
    if (!weights.empty()) test.points = problem.groups[group].points * weight_of(test) / all;
  }
  if (problem.protocol.needs_test_points()) problem.share_out_points();
}

std::string chosen_name(std::size_t index) {
  return fmt::format("chosen-{:02}", index + 1);
}

}  // namespace judge
