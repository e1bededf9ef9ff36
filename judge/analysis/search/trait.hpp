#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace judge::search {

/// A hash that is the same with every compiler, so that a search is too.
constexpr std::uint64_t mixed(std::uint64_t hash, std::uint64_t more) {
  hash = (hash ^ (hash >> 29) ^ more) * 0x9e3779b97f4a7c15U + 1;
  return hash ^ (hash >> 32);
}
constexpr std::uint64_t mixed(std::uint64_t hash, std::string_view text) {
  for (const char byte : text)
    hash = mixed(hash, static_cast<std::uint64_t>(static_cast<unsigned char>(byte)));
  return mixed(hash, text.size());
}

/// Something that is so of an input, or of the reference's run on it. The search keeps inputs that have a new
/// one, and tests are chosen to have as many as they can between them.
struct Trait {
  enum class Kind : std::uint8_t {
    /// A condition was true, or false.
    outcome,
    /// The two sides of a comparison were equal.
    boundary,
    /// Such as "YES", or a negative number.
    answer,
    /// A mutant, or another wrong program, fails on it.
    kill,
    /// The reference fails on it after some other small edit. Fewer of those are mistakes that people make.
    minor_kill,
    /// It reaches one end of a bound.
    end,
    /// The two sides of a comparison were one apart.
    near_boundary,
    /// No other input is longer, takes more steps, or has a greater answer, and the like.
    extreme,
    /// It was drawn at random from the whole of each range.
    ordinary,
    /// Which outcomes came together.
    path,
    /// The same, in a program that has few. Each is then a case of the problem.
    main_path,
    /// Roughly how often an outcome came.
    count,
    /// Such as a prime, or a list whose greatest value comes twice.
    form,
    /// A value equals another, or one of the reference's constants.
    relation,
    /// A form together with a kind of answer.
    form_and_answer,
    form_and_path,
    /// The least change, such as two letters swapped, made it from an input with another kind of answer.
    near_miss,
    near_miss_and_outcome,
    /// A letter, or the form of one number in a list.
    detail,
    /// A program that ignores the problem passes it. See tricks.hpp.
    trick,
  };

  template <class... Parts>
  static Trait of(Kind kind, const Parts&... parts) {
    auto id = static_cast<std::uint64_t>(kind);
    [[maybe_unused]] const auto add = [&]<class Part>(const Part& part) {
      if constexpr (std::is_convertible_v<Part, std::string_view>) {
        id = mixed(id, std::string_view(part));
      } else {
        id = mixed(id, static_cast<std::uint64_t>(part));
      }
    };
    (add(parts), ...);
    return {id, kind};
  }

  struct Hash {
    std::size_t operator()(const Trait& trait) const { return trait.id; }
  };

  std::uint64_t id = 0;
  Kind kind = Kind::form;

  auto operator<=>(const Trait&) const = default;
};
using Traits = std::vector<Trait>;

/// How an input differs from the one that it was made from, where that is little.
struct Lineage {
  enum class Change : std::uint8_t { reordered, one_more, one_fewer, stepped, replaced };

  Change change = Change::replaced;
  /// The other's kind of answer.
  Trait answer{};
};

}  // namespace judge::search
