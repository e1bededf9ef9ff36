#pragma once

// Runs of a program that a person could follow by hand.

#include <random>

#include "grade/sound_program.hpp"
#include "repair/cases.hpp"
#include "search/hidden_tests.hpp"

namespace judge::asking {

/// Gives the same order for the same seed with every standard library.
class Shuffler {
 public:
  explicit Shuffler(const std::string& seed);

  template <class Item>
  void shuffle(std::vector<Item>& items) {
    for (std::size_t left = items.size(); left > 1; --left)
      std::swap(items[left - 1], items[random_() % left]);
  }

 private:
  std::mt19937_64 random_;
};

struct SmallRun {
  /// As the problem packs it.
  std::string input;
  /// As a person is shown it: the call, if there is one, and then standard input.
  std::string shown_input;
  std::string output;
  /// Whole, and all in one file.
  grade::Trace trace;
  /// How many of its first steps are a minute's work.
  std::size_t followed = 0;

  bool is_short() const { return followed == trace.steps.size(); }
};

struct RunSources {
  grade::Grader& grader;
  repair::FreshCases& fresh;
  const search::HiddenTests& hidden;
};

/// Short inputs with small numbers, none of which is a hidden test unless it is one or two digits, as anyone
/// would try. Drawn ones come before the samples.
Strings small_inputs(const RunSources& sources, Shuffler& shuffler);

/// Up to `most`, with as many different paths as can be found. Long ones only make up the number. Each is
/// sound, as SoundProgram has it, and its trace prints what the real build does. Empty if the problem's
/// programs cannot be traced.
std::vector<SmallRun> small_runs(const RunSources& sources, const toolchain::Submission& program,
                                 Shuffler& shuffler, std::size_t most);

/// Whether it is short enough to work out and type, and has no long fraction.
bool can_be_typed_out(std::string_view text);

}  // namespace judge::asking
