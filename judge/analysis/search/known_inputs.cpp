#include "search/known_inputs.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace judge::search {
namespace {

constexpr Bytes kLargestKnown = kibibytes(16);

std::string key_of_generator(const Recipe& recipe) {
  return fmt::format("{} {}", recipe.arguments, Strings{recipe.generator});
}

/// What `make` gives, which is remembered under `key` if it is small.
Fd remembered(testgen::Memo& memo, const std::string& key, const std::function<Fd()>& make) {
  if (const std::optional<Strings> known = memo.find(key)) return Fd::sealed(known->front());
  Fd made = make();
  if (made.size() <= kLargestKnown) memo.keep(key, {made.contents()});
  return made;
}

}  // namespace

Fd KnownInputs::generate(const GeneratorCall& call) {
  const Recipe& recipe = call.recipe;
  const std::string key =
      fmt::format("generate {} {} {} {}", key_of_generator(recipe), call.seed, recipe.favour_edges,
                  Strings{to_string(recipe.bounds), recipe.shape, recipe.draws});
  return remembered(memo_, key, [&] { return tools_.generate(recipe, call.seed); });
}

testgen::ProblemTools::Recording KnownInputs::replay(const Recipe& recipe, const std::string& record) {
  const std::string key = fmt::format("replay {} {}", key_of_generator(recipe), record);
  if (const std::optional<Strings> known = memo_.find(key)) return {Fd::sealed(known->at(0)), known->at(1)};
  testgen::ProblemTools::Recording made = tools_.replay(recipe, record);
  if (made.record && made.input.size() <= kLargestKnown)
    memo_.keep(key, {made.input.contents(), *made.record});
  return made;
}

bool KnownInputs::admits(const Fd& input) {
  if (input.size() > kLargestKnown) return tools_.admits(input);
  const std::string key = "admits " + input.contents();
  if (const std::optional<Strings> known = memo_.find(key)) return known->empty();
  const bool is_admitted = tools_.admits(input);
  memo_.keep(key, is_admitted ? Strings() : Strings{"no"});
  return is_admitted;
}

Fd KnownInputs::answer(const Fd& input, bool is_inferred) {
  const auto make = [&] { return tools_.answer(input, is_inferred); };
  return input.size() > kLargestKnown ? make() : remembered(memo_, "answer " + input.contents(), make);
}

}  // namespace judge::search
