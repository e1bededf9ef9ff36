#pragma once

#include "base/message.hpp"

namespace judge::authoring {

/// What a description of the input comes to, for a teacher who is typing it.
struct InputExamples {
  /// Small inputs that it allows.
  Strings examples{};
  /// Whether there are none because even its small inputs are large.
  bool is_too_large = false;
  /// What is wrong with it, and each typed test that it does not allow.
  std::vector<Message> faults{};
  /// If there is no description, one that is inferred from the typed tests; may be empty.
  std::string offer{};
  /// About the rules that the offer leaves out.
  std::vector<Message> questions{};
};

/// `description` has the keys `bounds` and `input` of problem.yaml.
InputExamples input_examples(const std::string& description, const Strings& typed_inputs);

}  // namespace judge::authoring
