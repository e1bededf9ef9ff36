#include "testgen/calls.hpp"

#include <fmt/format.h>

#include "base/encoding.hpp"
#include "inputs/validation.hpp"
#include "judge/record.hpp"
#include "problem/test_text.hpp"
#include "testgen/project_sources.hpp"

namespace judge::testgen {
namespace {

void add_numbers(Strings& numbers, const std::string& value, LiteralKind kind) {
  if (kind == LiteralKind::truth) {
    numbers.emplace_back(value == "true" ? "1" : "0");
  } else if (kind == LiteralKind::text || kind == LiteralKind::character) {
    if (kind == LiteralKind::text) numbers.push_back(std::to_string(value.size()));
    for (const char byte : value) numbers.push_back(std::to_string(byte & 0xff));
  } else {
    numbers.push_back(value);
  }
}

std::string request_of(Strings numbers, const CallShape& shape, const std::vector<Filling>& fillings) {
  numbers.resize(2 + fillings.size());
  for (std::size_t at = 0; at < fillings.size(); ++at) {
    const Hole& hole = shape.holes[at];
    numbers[2 + at] = std::to_string(numbers.size());
    if (hole.form == Hole::Form::rows) numbers.push_back(std::to_string(fillings[at].size()));
    for (const Strings& row : fillings[at]) {
      if (hole.form != Hole::Form::scalar) numbers.push_back(std::to_string(row.size()));
      for (const std::string& value : row) add_numbers(numbers, value, hole.kinds.front());
    }
  }
  return join(numbers, " ");
}

}  // namespace

Calls::Calls(const Problem& problem) : grammar_(problem.call_grammar) {
  for (std::size_t index = 0; index < problem.tests.size(); ++index) {
    const Invocation invocation = invocation_of(problem, problem.tests[index].text);
    if (!contains(listed_, invocation.call)) listed_.push_back(invocation.call);
    if (problem.is_sample(index)) samples_.insert(invocation.call);
    stand_alone_ = stand_alone_ && invocation.input.empty();
  }
  if (!problem.has(Role::reference)) return;
  for (const auto& [name, bytes] : read_project_files(problem.programs.at(Role::reference)))
    functions_.merge(names_defined_in(to_utf8(bytes), grammar_));
  shapes_ = shapes_of(listed_, grammar_, functions_);
  for (const std::string& call : listed_) requests_.emplace(call, request_for(call).value());
}

bool Calls::need_only_definitions() const {
  const auto is_defined = [&](const syntax::Token& token) {
    return functions_.contains(std::string(token.text));
  };
  return stand_alone_ && std::ranges::any_of(listed_, [&](const std::string& call) {
           return std::ranges::any_of(syntax::tokenise(call, grammar_), is_defined);
         });
}

std::optional<std::string> Calls::request_for(const std::string& call) const {
  if (grammar_ == syntax::Grammar::python) return call;
  if (const auto known = requests_.find(call); known != requests_.end()) return known->second;
  const auto found = std::ranges::find(listed_, call);
  const std::string position = found == listed_.end() ? "-1" : std::to_string(found - listed_.begin());
  for (std::size_t at = 0; at < shapes_.size(); ++at) {
    if (const auto fillings = shapes_[at].fillings_of(call, functions_))
      return request_of({position, std::to_string(at)}, shapes_[at], *fillings);
  }
  return found == listed_.end() ? std::nullopt : std::optional(position + " -1");
}

bool Calls::suits_a_trial(const std::string& call) const {
  const auto is_sample = [&](const std::string& each) { return samples_.contains(each); };
  return grammar_ == syntax::Grammar::python || is_sample(call) ||
         std::ranges::any_of(shapes_, [&](const CallShape& shape) {
           return std::ranges::any_of(shape.examples, is_sample) && shape.fillings_of(call, functions_);
         });
}

const Calls::Descriptions& Calls::descriptions() const {
  std::call_once(inferring_, [this] {
    for (const CallShape& shape : shapes_) {
      Strings inputs;
      for (const std::string& call : stand_alone_ ? shape.examples : Strings()) {
        if (const auto input = shape.as_input(shape.fillings_of(call, functions_).value()))
          inputs.push_back(*input);
      }
      if (inputs.empty()) continue;
      if (auto inferred = inputs::infer_description(inputs).description)
        descriptions_.emplace_back(&shape, std::move(*inferred));
    }
  });
  return descriptions_;
}

bool Calls::admits(const std::string& call) const {
  return std::ranges::any_of(descriptions(), [&](const auto& each) {
    const auto fillings = each.first->fillings_of(call, functions_);
    const auto input = fillings ? each.first->as_input(*fillings) : std::nullopt;
    return input && !validate_input(each.second, *input, each.second.bounds).objection;
  });
}

inputs::Generated Calls::draw(inputs::InputRequest request) const {
  if (!can_infer()) throw Error("no call can be inferred");
  // The record has the choice of a shape, and as its one part the draws of the values.
  Record record = Record::parse(request.replay.value_or(""));
  record.draws.resize(1, static_cast<long long>(request.seed >> 8));
  record.draws[0] =
      static_cast<long long>(static_cast<std::uint64_t>(record.draws[0]) % descriptions().size());
  record.parts.resize(1);
  const auto& [shape, description] = descriptions()[static_cast<std::size_t>(record.draws[0])];
  request.bounds = description.bounds;
  if (request.replay) request.replay = record.parts[0].text();
  const inputs::Generated values = generate_input(description, request);
  const std::optional<std::vector<Filling>> fillings = shape->from_input(values.input);
  if (!fillings) throw Error("the inferred values do not fit their call");
  record.parts[0] = Record::parse(values.record);
  return {shape->call_with(*fillings) + "\n", record.text()};
}

}  // namespace judge::testgen
