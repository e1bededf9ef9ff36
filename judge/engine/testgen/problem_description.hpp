#pragma once

#include "inputs/inference.hpp"
#include "problem/problem.hpp"

namespace judge::testgen {

/// The problem's own description of its input. If it has neither that nor a generator, one that is inferred
/// from its tests.
inputs::Inference description_of(const Problem& problem);
/// The same, for the teacher to adopt. See inputs::offer_description.
inputs::Inference offered_description(const Problem& problem);

}  // namespace judge::testgen
