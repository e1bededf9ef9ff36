#pragma once

#include "syntax/tree.hpp"
#include "testgen/call_shapes.hpp"

namespace judge::testgen {

/// One call, cut where shapes_of says. The hole of an empty list has no kind.
struct CutCall {
  Strings pieces{};
  std::vector<Hole> holes{};
  std::vector<Filling> fillings{};
};

CutCall cut_at_literals(std::string_view call, syntax::Grammar grammar,
                        const std::set<std::string>& functions);

}  // namespace judge::testgen
