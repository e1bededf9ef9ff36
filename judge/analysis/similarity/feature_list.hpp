#pragma once

// What the makers of features share.

#include <cctype>
#include <unordered_map>

#include "similarity/features.hpp"
#include "similarity/skeleton.hpp"

namespace judge::similarity {

/// A token as it is compared.
struct Symbol {
  std::string_view text;
  bool is_renamable = false;
};

/// The same on every machine, so that a report is too.
class Hash {
 public:
  explicit Hash(Feature::Kind kind) : kind_(kind) { add(static_cast<std::uint64_t>(kind)); }

  Hash& add(std::uint64_t number) {
    value_ = (value_ ^ number) * 0x9e3779b97f4a7c15;
    value_ ^= value_ >> 32U;
    return *this;
  }
  /// The two kinds of quotation mark count as one, and so do the two cases of a letter.
  Hash& add(std::string_view text) {
    for (const char byte : text) {
      const int lower = byte >= 'A' && byte <= 'Z' ? byte - 'A' + 'a' : byte & 0xff;
      add(static_cast<std::uint64_t>(byte == '\'' ? '"' : lower));
    }
    return add(0);
  }
  /// A name counts as the place in the run where it first appears, so that renaming changes nothing while "a
  /// = a + b" still differs from "a = b + c".
  Hash& add(std::span<const Symbol> run) {
    for (const Symbol& symbol : run) {
      symbol.is_renamable
          ? add(256 +
                static_cast<std::uint64_t>(std::ranges::find(run, symbol.text, &Symbol::text) - run.begin()))
          : add(symbol.text);
    }
    return *this;
  }

  Feature::Kind kind() const { return kind_; }
  std::uint64_t value() const { return value_; }

 private:
  Feature::Kind kind_;
  std::uint64_t value_ = 0xcbf29ce484222325;
};

class FeatureList {
 public:
  /// The second and third time that a piece of structure comes are features of their own. Other repeats are
  /// not.
  void add(Hash hash, std::string_view place = {}) {
    if (Feature::is_structure(hash.kind())) hash.add(std::min<std::uint64_t>(++repeats_[hash.value()], 3));
    all.push_back({hash.kind(), hash.value(), place});
  }

  std::vector<Feature> all;

 private:
  std::unordered_map<std::uint64_t, std::uint64_t> repeats_;
};

/// A statement's kind and then its symbols, without the choices that change no meaning. Empty for one that
/// only sets up input or output.
std::vector<Symbol> normal_form(const SkeletonStatement& statement, const Skeleton& skeleton);

bool is_assignment(const Token& token);

/// The kinds from `shape` to `wording`. Returns the number of statements.
std::size_t add_structure(const Block& statements, const Skeleton& skeleton, FeatureList& features);
/// The kinds from `comment` to `word`.
void add_traits(std::string_view source, const Tokens& tokens, const Skeleton& skeleton,
                FeatureList& features);

}  // namespace judge::similarity
