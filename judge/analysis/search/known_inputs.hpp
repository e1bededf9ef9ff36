#pragma once

#include "search/input_source.hpp"
#include "testgen/problem_tools.hpp"

namespace judge::search {

/// The part of a problem's tools that a search uses, with a memory. Every wrong program is tried on the same
/// series of inputs and is shrunk towards the same small ones, so most of this has been done for another
/// student. Each function does what its namesake does, and this is for one thread.
class KnownInputs {
 public:
  explicit KnownInputs(testgen::ProblemPrograms& programs) : memo_(programs.memo()), tools_(programs) {}

  testgen::ProblemTools& tools() { return tools_; }

  Fd generate(const GeneratorCall& call);
  testgen::ProblemTools::Recording replay(const Recipe& recipe, const std::string& record);
  bool admits(const Fd& input);
  Fd answer(const Fd& input, bool is_inferred = false);

 private:
  testgen::Memo& memo_;
  testgen::ProblemTools tools_;
};

}  // namespace judge::search
