#include "cli/result_text.hpp"
#include "base/message.hpp"

#include <fmt/format.h>

#include <cmath>
#include "report/file_uses.hpp"

namespace judge::cli {
namespace {

/// A longer list shows only its first failures.
constexpr std::size_t kMostRows = 100;
constexpr std::size_t kLongestRowMessage = 70;
constexpr std::size_t kLongestListing = 4000;

class Page {
 public:
  Page(const Terminal& terminal, bool chinese) : terminal_(terminal), chinese_(chinese) {}

  std::string text() const { return text_; }

  void add_heading(const Problem& problem, const grade::Result& result) {
    if (result.language == toolchain::kAnswersId) {
      text_ += terminal_.paint(Colour::bold, printable(say(problem.title))) + "\n";
      return;
    }
    const Limits& limits = result.provenance.limits;
    text_ += fmt::format(
        "{}  {}\n", terminal_.paint(Colour::bold, printable(say(problem.title))),
        terminal_.paint(Colour::dim, fmt::format("{}, {}, {}", result.language, to_string(limits.time),
                                                 to_string(limits.memory))));
  }

  void add_block(const std::string& block) {
    if (!block.empty()) text_ += "\n" + indented(block, "  ");
  }

  void add_tests(const std::vector<grade::TestResult>& tests) {
    std::vector<const grade::TestResult*> shown;
    std::size_t width = 0;
    for (const grade::TestResult& test : tests) {
      const Verdict verdict = test.judgement.verdict;
      if (verdict == Verdict::SKIP || shown.size() == kMostRows ||
          (tests.size() > kMostRows && verdict == Verdict::AC))
        continue;
      shown.push_back(&test);
      width = std::max(width, display_width(printable(test.name)));
    }
    std::string rows;
    for (const grade::TestResult* test : shown) {
      const std::string row = fmt::format(
          "{}  {}  {}{}", padded(printable(test->name), width), code(test->judgement.verdict),
          test->runs == 0
              ? ""
              : fmt::format("{:>5} ms  {:>9}  ", whole_milliseconds(test->cpu), to_string(test->memory)),
          printable(first_line(say(test->judgement.message)), kLongestRowMessage));
      rows += row.substr(0, row.find_last_not_of(' ') + 1) + "\n";
    }
    if (tests.size() > kMostRows) {
      const auto passed = std::ranges::count(
          tests, Verdict::AC, [](const grade::TestResult& test) { return test.judgement.verdict; });
      rows += say(tr("{} of {} tests passed", passed, tests.size()));
    }
    add_block(rows);
  }

  void add_groups(const std::vector<grade::GroupResult>& groups) {
    std::size_t width = 0;
    for (const grade::GroupResult& group : groups) width = std::max(width, display_width(group.name));
    std::string rows;
    for (const grade::GroupResult& group : groups) {
      if (group.max_score == 0) continue;
      rows += fmt::format("{}  {}  {:>7}", padded(group.name, width), code(group.verdict),
                          score_text(group.score, group.max_score));
      if (!group.blocked_by.empty()) rows += say(tr("  needs {}", group.blocked_by));
      rows += "\n";
    }
    if (std::ranges::count(rows, '\n') > 1) add_block(rows);
  }

  void add_failure(const grade::TestResult& test) {
    std::string block = fmt::format("{}: {}\n", terminal_.paint(Colour::bold, printable(test.name)),
                                    say(test.judgement.message));
    if (!test.errors.empty()) block += indented(test.errors, "  ");
    if (const std::optional<Difference>& difference = test.judgement.difference) {
      // Where both sides have the same line up to some point, the marker goes to that point.
      const std::string& expected = difference->expected.lines.back();
      const std::string& actual = difference->actual.lines.back();
      auto same = static_cast<std::size_t>(std::ranges::mismatch(expected, actual).in1 - expected.begin());
      while (same > 0 && (expected[same] & 0xc0) == 0x80) --same;
      if (difference->expected.before != difference->actual.before) same = 0;
      block += excerpt(tr("expected"), difference->expected, same, Colour::green);
      block += excerpt(tr("got"), difference->actual, same, Colour::red);
    }
    add_block(block);
  }

  void add_explanation(const grade::Result& result) {
    if (const std::optional<grade::Counterexample>& example = result.counterexample) {
      Message caveat = example->validated ? Message() : tr(" (no validator has checked it)");
      if (example->inferred) caveat = tr(" (inferred from the tests; check that the statement allows it)");
      std::string block = terminal_.paint(Colour::bold, say(tr("It fails on this input"))) + say(caveat) +
                          "\n" + listing(example->input);
      if (!example->expected.empty() || !example->actual.empty()) {
        block += say(tr("expected")) + "\n" + listing(example->expected) + say(tr("got")) + "\n" +
                 listing(example->actual);
      }
      add_block(block + terminal_.paint(example->judgement.verdict, to_string(example->judgement.verdict)) +
                " " + say(example->judgement.message));
    }
    for (const grade::Finding& finding : result.findings) {
      const std::string file = finding.file.empty() ? "" : printable(finding.file) + ", ";
      const std::string place = finding.line == 0 ? "" : file + say(tr("line {}: ", finding.line));
      add_block(terminal_.paint(Colour::yellow, place + say(finding.message)) +
                (finding.code.empty() ? "" : "\n    " + finding.code));
    }
    if (result.repair) add_repair(*result.repair);
  }

  void add_repair(const grade::Repair& repair) {
    std::string block = terminal_.paint(Colour::bold, say(tr("With this change, it passes every test")));
    for (const grade::Repair::Edit& edit : repair.edits) {
      block +=
          "\n" + terminal_.paint(Colour::red, fmt::format("{:>4} - {}", edit.line, printable(edit.before))) +
          "\n" +
          terminal_.paint(Colour::green, fmt::format("{:>4} + {}", edit.line,
                                                     replace_all(printable(edit.after), "\n", "\n     + ")));
    }
    if (repair.is_partial)
      block += "\n" + say(tr("Your program has another fault, which the tests do not show. Even with this "
                             "change, it goes wrong on some inputs."));
    add_block(block);
  }

  void add_search_outcome(const grade::Result& result, std::uint64_t runs, std::uint64_t seed) {
    Message outcome = describe(result.verdict);
    if (result.verdict == Verdict::AC) outcome = tr("No failure in {} inputs", runs);
    if (result.counterexample) {
      outcome = tr("{} {}, found at input {} with --seed {}", to_string(result.verdict), outcome, runs, seed);
    }
    text_ += "\n" + terminal_.paint(result.verdict, say(outcome)) + "\n";
  }

  void add_verdict(const grade::Result& result) {
    const std::string verdict =
        fmt::format("{} {}", to_string(result.verdict), say(describe(result.verdict)));
    const Message why =
        result.has_several_programs() ? tr("no mark") : tr("no mark; the teacher must look into it");
    const std::string mark =
        result.verdict == Verdict::JE ? say(why) : score_text(result.score, result.max_score);
    text_ += fmt::format("\n{}  {}\n", terminal_.paint(result.verdict, verdict),
                         terminal_.paint(Colour::bold, mark));
  }

 private:
  std::string say(const Message& message) const { return message.in(chinese_); }
  std::string code(Verdict verdict) const { return terminal_.paint(verdict, padded(to_string(verdict), 4)); }

  std::string listing(const std::string& bytes) const {
    return bytes.empty() ? "  " + say(tr("(nothing)")) + "\n"
                         : indented(printable(bytes, kLongestListing), "  ");
  }

  std::string excerpt(const Message& title, const Excerpt& excerpt, std::size_t same, Colour colour) const {
    std::string block = "  " + say(title) + "\n";
    std::int64_t number = excerpt.first_line;
    for (const std::string& line : excerpt.lines)
      block += fmt::format("{} {}\n", terminal_.paint(Colour::dim, fmt::format("{:>7} |", number++)), line);
    const std::string before = excerpt.lines.back().substr(0, std::max(same, excerpt.before.size()));
    return block + std::string(10 + display_width(before), ' ') + terminal_.paint(colour, "^") + "\n";
  }

  const Terminal& terminal_;
  bool chinese_;
  std::string text_;
};

}  // namespace

std::string score_text(double score, double max_score) {
  // Rounded down, so that only full marks look like full marks.
  const auto shown = [](double points) { return std::floor(points * 100 + 1e-6) / 100; };
  return fmt::format("{}/{}", shown(score), shown(max_score));
}

std::string result_text(const Problem& problem, const grade::Result& result, const Terminal& terminal,
                        bool chinese) {
  Page page(terminal, chinese);
  page.add_heading(problem, result);
  std::string uses;
  for (const Message& line : report::describe_uses(result.files)) uses += line.in(chinese) + "\n";
  page.add_block(uses);
  if (result.verdict == Verdict::CE) {
    page.add_block(result.compile_log);
  } else if (result.verdict == Verdict::JE) {
    // A doubt is the error's first line, and is shown with the findings.
    page.add_block(printable(
        trim(std::string_view(result.error).substr(result.doubt() ? first_line(result.error).size() : 0))));
  } else {
    page.add_tests(result.tests);
    if (result.verdict != Verdict::RV) page.add_groups(result.groups);
    if (const grade::TestResult* const test = result.deciding_test(); test != nullptr && test->runs > 0)
      page.add_failure(*test);
  }
  page.add_explanation(result);
  page.add_verdict(result);
  return page.text();
}

std::string stress_text(const grade::Result& result, std::uint64_t runs, std::uint64_t seed,
                        const Terminal& terminal, bool chinese) {
  Page page(terminal, chinese);
  page.add_block(result.verdict == Verdict::CE ? result.compile_log : printable(result.error));
  page.add_explanation(result);
  page.add_search_outcome(result, runs, seed);
  return page.text();
}

}  // namespace judge::cli
