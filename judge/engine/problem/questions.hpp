#pragma once

// What a problem asks of students who answer it without handing in a program. docs/questions.md describes the
// files.

#include <map>
#include <optional>

#include "base/files.hpp"
#include "base/message.hpp"
#include "inputs/bounds.hpp"

namespace judge {

inline constexpr const char* kQuestionsFile = "questions.yaml";
inline constexpr std::size_t kMostQuestionsInASet = 500;

/// What stands for each {{NAME}} in a question's program.
using DrawnValues = std::map<std::string, std::int64_t>;

/// The enumerations are stored by position.
struct Question {
  enum class Kind : std::uint8_t { one_choice, several_choices, typed, prints, blank };
  /// What a typed answer may get wrong, beside the space around it and the width of its characters.
  enum class Leniency : std::uint8_t {
    letter_case,
    none,
    /// Spacing, brackets, quotes and the way in which a number is written.
    notation,
  };

  std::string id{};
  Kind kind = Kind::typed;
  /// In Markdown.
  Message text{};
  /// Its share of 100.
  double points = 0;
  /// Plain text. An answer names one by its English.
  std::vector<Message> choices{};
  /// The right choices, the accepted answers, or what the reference has in the blank. Empty under `prints`.
  Strings key{};
  Leniency leniency = Leniency::letter_case;
  /// A program that is shown, the name of its file, and what it is given.
  std::string code{};
  std::string code_file{};
  std::string input{};
  Bounds draw{};
  /// Only in a question as one student is asked it.
  DrawnValues values{};

  bool has_choices() const { return kind == Kind::one_choice || kind == Kind::several_choices; }
  /// With `values` filled in.
  std::string drawn(std::string text) const;
};

struct QuestionSet {
  enum class Origin : std::uint8_t {
    file,
    blanks,
    /// The questions are about each student's own program, and come with the answers.
    own_work,
  };

  Origin origin = Origin::file;
  std::vector<Question> questions{};
  /// For blanks: the reference's text before, between and after them, and the name of its file.
  Strings around{};
  std::string program_file{};
};

/// The questions.yaml of a problem's folder. Throws InputError.
QuestionSet read_questions(const fs::path& folder, const Strings& source_extensions);

/// The values that students may be given: all that `draw` allows, or if those are many a spread of them with
/// both ends. There are few, so that each can be checked by running it.
std::vector<DrawnValues> draws_of(const Question& question);

/// As someone is asked them: with their values, and with choices in an order that tells nothing of the
/// file's. Everyone who works from a handout has the empty `reader`.
std::vector<Question> as_asked_of(std::vector<Question> questions, const std::string& reader);

}  // namespace judge
