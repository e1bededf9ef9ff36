#pragma once

// What programs are compared by. docs/developers/analysis.md has the method.

#include <memory>

#include "syntax/tokens.hpp"

namespace judge::similarity {

struct SourceText {
  /// UTF-8.
  std::string text;
  syntax::Grammar grammar;
};

struct Feature {
  /// From `shape` to `variable` they are the program's structure, which no disguise that judge knows changes.
  /// From `comment` on they are traits, which can be put into words.
  enum class Kind : std::uint8_t {
    /// One statement, whatever its names.
    shape,
    /// A statement with the one that set one of its variables, and with the condition that it is under.
    flow,
    control,
    /// A statement with all of those.
    context,
    /// All the statements in which one variable takes part.
    variable,
    /// Symbols in a row, from one statement into the next.
    short_run,
    long_run,
    /// One statement with its names, and one name.
    wording,
    name,
    /// A few tokens as they were typed, with their types, brackets and texts.
    detail,
    comment,
    message,
    spacing,
    /// A word of a comment, a message or a name, which matters only if it is misspelt.
    word,
    /// The caller adds these.
    wrong_output,
  };

  Kind kind = Kind::shape;
  std::uint64_t hash = 0;
  /// The part of the source that it stands for; may be empty.
  std::string_view place{};

  static bool is_structure(Kind kind) { return kind <= Kind::variable; }
  static bool is_trait(Kind kind) { return kind >= Kind::comment; }
};

struct Features {
  /// They refer to the source's text.
  std::vector<Feature> all{};
  /// The same for programs that differ only in names, layout and comments. For a long program, the same for
  /// all that have its structure.
  std::uint64_t family = 0;
};

/// A starter is code that the class was given. It has the features of each function alone too, since students
/// may call them.
Features features_of(const SourceText& source, bool is_starter = false);

/// What ranking needs of a program's features. It is small, and does not refer to the source, so it can be
/// kept from one comparison to the next.
struct Profile {
  /// These two are by feature.
  std::vector<std::uint64_t> hashes{};
  std::vector<Feature::Kind> kinds{};
  /// The text of each feature that is a trait, in order.
  std::vector<std::string> trait_texts{};
  std::uint64_t family = 0;
};

std::shared_ptr<const Profile> profile_of(const SourceText& source);

/// The hash of the feature for this word, whatever its letter case.
std::uint64_t word_hash(std::string_view word);

}  // namespace judge::similarity
