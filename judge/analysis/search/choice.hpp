#pragma once

// The default tests of a problem that has a description or a generator.

#include "search/input_source.hpp"
#include "testgen/manifest.hpp"

namespace judge::search {

/// For the cache: changes with all that a search depends on.
std::string search_key(testgen::ProblemPrograms& programs, std::string_view purpose);

/// Whether the problem leaves its tests to judge, and its manifest has none that suit it as it is now. One
/// that has the random tests of an earlier release keeps those.
bool needs_choice(const Problem& problem, const std::optional<testgen::Manifest>& manifest,
                  std::int64_t seed);

struct Chosen {
  /// It has no recipes if no input could be made and answered. Making the tests then says why.
  Choice choice{};
  /// What the teacher should be told; may be empty.
  Message warning{};
};

/// For a problem that has adopted the manifest's choice. If only the reference or the validator has changed,
/// and those tests have the same answers, they stay, and others are added only where they are needed. Throws
/// BadTest if the reference has no answer that can be trusted.
Chosen choose_tests(testgen::ProblemPrograms& programs, const std::optional<testgen::Manifest>& manifest,
                    std::int64_t seed);

/// Calls for the inputs that a short search finds, the most telling first. They have yet to be validated.
/// None if the problem cannot be explored. The search is made once on each machine.
std::vector<GeneratorCall> guided_calls(testgen::ProblemPrograms& programs);

}  // namespace judge::search
