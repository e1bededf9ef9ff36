#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace judge::grade {

/// Who may read a finding besides the teacher.
enum class Audience : std::uint8_t { teacher, author, author_as_hint };

struct FindingKind {
  /// As JSON and stored results have it.
  std::string_view name = "unknown";
  Audience audience = Audience::teacher;
  /// An id in lessons.yaml; may be empty.
  std::string_view lesson{};

  bool operator==(const FindingKind&) const = default;
};

// Why a verdict is what it is, or a mark is pending. These are shown whatever the hints.
inline constexpr FindingKind kForbidden{"forbidden", Audience::author};
inline constexpr FindingKind kRequired{"required", Audience::author};
inline constexpr FindingKind kSignature{"signature", Audience::author};
inline constexpr FindingKind kOwnMain{"own-main", Audience::author};
inline constexpr FindingKind kSeveralPrograms{"several-programs", Audience::author};
inline constexpr FindingKind kFileName{"file-name", Audience::author};
inline constexpr FindingKind kBlameless{"blameless", Audience::author};

// Hints.
inline constexpr FindingKind kLeak{"leak", Audience::author_as_hint, "memory-leak"};
inline constexpr FindingKind kUnchecked{"unchecked", Audience::author_as_hint};
inline constexpr FindingKind kIndentation{"indentation", Audience::author_as_hint, "indentation"};
inline constexpr FindingKind kSyntax{"syntax", Audience::author_as_hint};
inline constexpr FindingKind kUnavailableFunction{"unavailable-function", Audience::author_as_hint};
inline constexpr FindingKind kUndeclared{"undeclared", Audience::author_as_hint, "undeclared"};
inline constexpr FindingKind kNoMain{"no-main", Audience::author_as_hint};
inline constexpr FindingKind kMissingHeader{"missing-header", Audience::author_as_hint, "undeclared"};
inline constexpr FindingKind kMissingBrace{"missing-brace", Audience::author_as_hint, "unclosed-block"};
inline constexpr FindingKind kMissingSemicolon{"missing-semicolon", Audience::author_as_hint,
                                               "missing-semicolon"};
inline constexpr FindingKind kWindowsHeader{"windows-header", Audience::author_as_hint};
inline constexpr FindingKind kWindowsFormat{"windows-format", Audience::author_as_hint};
inline constexpr FindingKind kVoidMain{"void-main", Audience::author_as_hint, "exit-status"};
inline constexpr FindingKind kSystemPause{"system-pause", Audience::author_as_hint};
inline constexpr FindingKind kFreopen{"freopen", Audience::author_as_hint};
inline constexpr FindingKind kFullWidthPunctuation{"full-width-punctuation", Audience::author_as_hint,
                                                   "full-width-punctuation"};
inline constexpr FindingKind kExtraText{"extra-text", Audience::author_as_hint, "exact-output"};
inline constexpr FindingKind kSpacing{"spacing", Audience::author_as_hint, "exact-output"};
inline constexpr FindingKind kLetterCase{"letter-case", Audience::author_as_hint, "exact-output"};
inline constexpr FindingKind kRounding{"rounding", Audience::author_as_hint, "decimals"};
inline constexpr FindingKind kExitStatus{"exit-status", Audience::author_as_hint, "exit-status"};
inline constexpr FindingKind kFirstCaseOnly{"first-case-only", Audience::author_as_hint, "end-of-input"};
inline constexpr FindingKind kEndlessReading{"endless-reading", Audience::author_as_hint, "end-of-input"};
inline constexpr FindingKind kEndless{"endless", Audience::author_as_hint, "endless-loop"};
inline constexpr FindingKind kSlow{"slow", Audience::author_as_hint, "growth"};
inline constexpr FindingKind kWrongStream{"wrong-stream", Audience::author_as_hint, "files"};
inline constexpr FindingKind kPrintForReturn{"print-for-return", Audience::author_as_hint, "print-or-return"};
inline constexpr FindingKind kEarlySize{"early-size", Audience::author_as_hint, "array-size"};
inline constexpr FindingKind kCrash{"crash", Audience::author_as_hint};
inline constexpr FindingKind kUndefinedBehaviour{"undefined-behaviour", Audience::author_as_hint};
inline constexpr FindingKind kSuspiciousCode{"suspicious-code", Audience::author_as_hint};
inline constexpr FindingKind kWrongOutput{"wrong-output", Audience::author_as_hint};
inline constexpr FindingKind kOrigin{"origin", Audience::author_as_hint};
inline constexpr FindingKind kSuspectLine{"suspect-line", Audience::author_as_hint};
inline constexpr FindingKind kRepair{"repair", Audience::author_as_hint};

// These may quote a test or one of the problem's own programs. The last two are for an accepted program that
// fails on a generated input, by the reference's answer or by that of other programs.
inline constexpr FindingKind kUnknownEncoding{"unknown-encoding", Audience::teacher};
inline constexpr FindingKind kUnknownTestEncoding{"unknown-test-encoding", Audience::teacher};
inline constexpr FindingKind kNotExplained{"not-explained", Audience::teacher};
inline constexpr FindingKind kFailingTest{"failing-test", Audience::teacher};
inline constexpr FindingKind kMissedFailure{"missed-failure", Audience::teacher};
inline constexpr FindingKind kDisagreement{"disagreement", Audience::teacher};

/// A kind that is not here is read back from a stored result as unknown.
inline constexpr std::array kFindingKinds{kForbidden,
                                          kRequired,
                                          kSignature,
                                          kOwnMain,
                                          kSeveralPrograms,
                                          kFileName,
                                          kBlameless,
                                          kLeak,
                                          kUnchecked,
                                          kIndentation,
                                          kSyntax,
                                          kUnavailableFunction,
                                          kUndeclared,
                                          kNoMain,
                                          kMissingHeader,
                                          kMissingBrace,
                                          kMissingSemicolon,
                                          kWindowsHeader,
                                          kWindowsFormat,
                                          kVoidMain,
                                          kSystemPause,
                                          kFreopen,
                                          kFullWidthPunctuation,
                                          kExtraText,
                                          kSpacing,
                                          kLetterCase,
                                          kRounding,
                                          kExitStatus,
                                          kFirstCaseOnly,
                                          kEndlessReading,
                                          kEndless,
                                          kSlow,
                                          kWrongStream,
                                          kPrintForReturn,
                                          kEarlySize,
                                          kCrash,
                                          kUndefinedBehaviour,
                                          kSuspiciousCode,
                                          kWrongOutput,
                                          kOrigin,
                                          kSuspectLine,
                                          kRepair,
                                          kUnknownEncoding,
                                          kUnknownTestEncoding,
                                          kNotExplained,
                                          kFailingTest,
                                          kMissedFailure,
                                          kDisagreement};

}  // namespace judge::grade
