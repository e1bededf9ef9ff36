#pragma once

#include "check/verdict.hpp"
#include "testgen/unit_run.hpp"

namespace judge::grade {

/// What a unit test earns. A failed assertion says what was called, expected and got, where it can. Throws
/// Error if the test was not found, or its outcome cannot be trusted.
Judgement judgement_of(const testgen::UnitOutcome& outcome);

/// Whether that is the judgement of a test that skipped itself.
bool was_skipped(const Judgement& judgement);

}  // namespace judge::grade
