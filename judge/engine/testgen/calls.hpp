#pragma once

#include <mutex>

#include "inputs/generation.hpp"
#include "inputs/inference.hpp"
#include "problem/problem.hpp"
#include "testgen/call_shapes.hpp"

namespace judge::testgen {

/// The file from which a program learns which call to make.
inline constexpr const char* kCallFile = ".call";

/// A problem's calls, and those that can be inferred from them. Threads may share one.
class Calls {
 public:
  explicit Calls(const Problem& problem);

  syntax::Grammar grammar() const { return grammar_; }
  /// Each once, in the order of the tests.
  const Strings& listed() const { return listed_; }
  const std::vector<CallShape>& shapes() const { return shapes_; }
  bool is_sample(const std::string& call) const { return samples_.contains(call); }
  /// The reference's functions and classes.
  const std::set<std::string>& functions() const { return functions_; }

  /// What kCallFile holds for this call. Nothing if the program has not been compiled for such a call.
  ///
  /// In Python it is the call. Otherwise it is numbers: its position among the listed calls and among the
  /// shapes, or -1, where each hole's values start, and the values. A list and a string have their length
  /// first.
  std::optional<std::string> request_for(const std::string& call) const;

  /// Whether a build that holds only the samples can make this call.
  bool suits_a_trial(const std::string& call) const;

  /// Whether they use the reference's functions or classes, and give it no input to run on.
  bool need_only_definitions() const;

  bool can_infer() const { return !descriptions().empty(); }
  /// Whether a call has a shape, and values that keep each rule which the listed ones do.
  bool admits(const std::string& call) const;
  /// A new call in place of an input; the request's bounds are not used. Throws Error if that fails.
  inputs::Generated draw(inputs::InputRequest request) const;

 private:
  using Descriptions = std::vector<std::pair<const CallShape*, inputs::Description>>;

  const Descriptions& descriptions() const;

  syntax::Grammar grammar_;
  Strings listed_;
  std::set<std::string> samples_;
  std::set<std::string> functions_;
  std::vector<CallShape> shapes_;
  /// Of the listed calls, which every submission makes.
  std::map<std::string, std::string> requests_;
  /// Calls that are given input or files cannot be varied alone.
  bool stand_alone_ = true;
  mutable std::once_flag inferring_;
  mutable Descriptions descriptions_;
};

}  // namespace judge::testgen
