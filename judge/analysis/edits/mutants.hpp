#pragma once

#include "edits/edit.hpp"

namespace judge::edits {

/// A source in C, C++, Java or Python with one small change of the kind that people make by mistake.
struct Mutant {
  /// Such as "comparison" or "dropped statement".
  std::string kind;
  int line = 0;
  std::string source;
  /// The changed line before and after, as "- ..." and "+ ...".
  std::string diff;
  Edit edit;
};

/// Every mutant, in source order. Each is one of edits_of(), so some of them will not compile.
std::vector<Mutant> mutants_of(std::string_view source, syntax::Grammar grammar);

}  // namespace judge::edits
