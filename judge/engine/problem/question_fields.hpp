#pragma once

#include "base/record.hpp"
#include "problem/questions.hpp"

namespace judge {

/// The stored form of questions, for Record.
struct QuestionFields {
  static void fields(Range& value, auto visit) {
    auto& [low, high] = value;
    visit("low", low);
    visit("high", high);
  }
  static void fields(Question& value, auto visit) {
    auto& [id, kind, text, points, choices, key, leniency, code, code_file, input, draw, values] = value;
    visit("id", id);
    visit("kind", kind);
    visit("text", text);
    visit("points", points);
    visit("choices", choices, UnlessEmpty());
    visit("key", key, UnlessEmpty());
    visit("leniency", leniency, UnlessEmpty());
    visit("code", code, UnlessEmpty());
    visit("code_file", code_file, UnlessEmpty());
    visit("input", input, UnlessEmpty());
    visit("draw", draw, UnlessEmpty());
    visit("values", values, UnlessEmpty());
  }
  static void fields(QuestionSet& value, auto visit) {
    auto& [origin, questions, around, program_file] = value;
    visit("origin", origin);
    visit("questions", questions);
    visit("around", around);
    visit("program_file", program_file);
  }
};

}  // namespace judge
