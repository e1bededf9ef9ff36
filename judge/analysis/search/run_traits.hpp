#pragma once

// What can be told from a program's run on an input.

#include "search/subject.hpp"
#include "search/trait.hpp"

namespace judge::search {

Trait outcome_trait(std::size_t probe, bool truth);
void add_probe_traits(const Subject& subject, const std::vector<variants::ProbeReading>& readings,
                      Traits& traits);

/// The kind of an answer is which of the words in `source` it has, and what signs its numbers have.
/// Call this last, since it pairs that kind and the path with each form in `traits`. Returns the kind.
Trait add_answer_traits(std::string_view answer, std::string_view source, Traits& traits);

/// For an input that is one small change from another, if its kind of `answer` is not the other's.
void add_near_miss_traits(const Lineage& lineage, Trait answer, Traits& traits);

/// How often conditions were tested.
std::int64_t steps_in(const std::vector<variants::Probe>& probes,
                      const std::vector<variants::ProbeReading>& readings);

/// Whether a rounding error decided a comparison, so that a right program might differ.
bool is_fragile(const Subject& subject, std::string_view input,
                const std::vector<variants::ProbeReading>& readings);

}  // namespace judge::search
