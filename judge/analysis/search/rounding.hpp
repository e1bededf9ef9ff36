#pragma once

#include "search/subject.hpp"

namespace judge::search {

/// Finds answers whose last decimal could as well have been rounded the other way. A right program that adds
/// in another order, or has double for the reference's float, may then differ. It runs a copy of the
/// reference that prints more decimals, which is built only if it is needed. It is for one thread.
class RoundingCheck {
 public:
  RoundingCheck(testgen::ProblemPrograms& programs, const toolchain::Submission& reference)
      : editable_(variants::EditableSubmission::of(programs, reference)) {}

  /// The answer with each such number rounded the other way, and with no sign on a zero; nothing if that
  /// changes nothing.
  std::optional<std::string> other_answer(std::string_view input, std::string_view answer);

 private:
  void build();

  std::optional<variants::EditableSubmission> editable_;
  bool is_built_ = false;
  /// Of the reference's arithmetic.
  double relative_error_ = 1e-13;
  variants::CpuBudget backstop_{std::chrono::seconds(90)};
  std::optional<variants::Variants> precise_;
};

}  // namespace judge::search
