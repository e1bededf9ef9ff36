#pragma once

#include "base/record.hpp"
#include "grade/result.hpp"

namespace judge {

template <>
struct StoredByName<Verdict> {
  static std::string_view name(Verdict verdict) { return to_string(verdict); }
  static Verdict named(std::string_view name) { return parse_verdict(name).value(); }
};

template <>
struct StoredByName<grade::FindingKind> {
  static std::string_view name(const grade::FindingKind& kind) { return kind.name; }
  static grade::FindingKind named(std::string_view name) {
    const auto* const found = std::ranges::find(grade::kFindingKinds, name, &grade::FindingKind::name);
    return found == grade::kFindingKinds.end() ? grade::FindingKind() : *found;
  }
};

}  // namespace judge

namespace judge::grade {

/// The stored form of a result and its parts.
struct ResultFields {
  static void fields(Excerpt& excerpt, auto visit) {
    visit("first_line", excerpt.first_line);
    visit("lines", excerpt.lines);
    visit("before", excerpt.before);
  }

  static void fields(Difference& difference, auto visit) {
    visit("expected", difference.expected);
    visit("actual", difference.actual);
  }

  static void fields(Judgement& judgement, auto visit) {
    visit("verdict", judgement.verdict);
    visit("credit", judgement.credit);
    visit("message", judgement.message);
    visit("difference", judgement.difference);
    visit("score", judgement.score);
    visit("is_team_message", judgement.is_team_message);
  }

  static void fields(TestResult& test, auto visit) {
    visit("name", test.name);
    visit("group", test.group);
    fields(test.judgement, visit);
    visit("cpu_us", test.cpu);
    visit("wall_us", test.wall);
    visit("memory", test.memory);
    visit("runs", test.runs);
    visit("stderr", test.errors);
    visit("digest", test.digest);
  }

  static void fields(GroupResult& group, auto visit) {
    visit("name", group.name);
    visit("verdict", group.verdict);
    visit("score", group.score);
    visit("max_score", group.max_score);
    visit("blocked_by", group.blocked_by);
  }

  static void fields(Finding& finding, auto visit) {
    visit("kind", finding.kind);
    visit("line", finding.line);
    visit("message", finding.message);
    visit("file", finding.file);
    visit("code", finding.code);
    visit("gist", finding.gist);
    visit("input", finding.input, UnlessEmpty());
    visit("lesson", finding.own_lesson, UnlessEmpty());
  }

  static void fields(Counterexample& example, auto visit) {
    visit("input", example.input);
    visit("expected", example.expected);
    visit("actual", example.actual);
    visit("judgement", example.judgement);
    visit("validated", example.validated);
    visit("inferred", example.inferred);
  }

  static void fields(Repair::Edit& edit, auto visit) {
    visit("line", edit.line);
    visit("before", edit.before);
    visit("after", edit.after);
  }

  static void fields(Repair& repair, auto visit) {
    visit("edits", repair.edits);
    visit("source", repair.source);
    visit("file", repair.file);
    visit("is_partial", repair.is_partial);
  }

  static void fields(Trace::Variable& variable, auto visit) {
    visit("name", variable.name);
    visit("value", variable.value);
  }

  static void fields(Trace::Step& step, auto visit) {
    visit("file", step.file);
    visit("line", step.line);
    visit("function", step.function);
    visit("depth", step.depth);
    visit("printed", step.printed, UnlessEmpty());
    visit("read", step.read);
    visit("variables", step.variables);
    visit("skipped", step.skipped);
  }

  static void fields(Trace& trace, auto visit) {
    visit("steps", trace.steps);
    visit("cut", trace.is_cut);
    visit("first_wrong_step", trace.first_wrong_step);
    visit("input", trace.input);
    visit("sources", trace.sources);
  }

  static void fields(Provenance& provenance, auto visit) {
    visit("judge_version", provenance.judge_version);
    visit("sandbox", provenance.sandbox);
    visit("sandbox_mechanism", provenance.sandbox_mechanism);
    visit("compiler", provenance.compiler);
    visit("compile_command", provenance.compile_command);
    visit("source_sha256", provenance.source_sha256);
    visit("tests_sha256", provenance.tests_sha256);
    visit("time_limit_us", provenance.limits.time);
    visit("memory_limit", provenance.limits.memory);
    visit("output_limit", provenance.limits.output);
    visit("count_address_space", provenance.limits.count_address_space);
  }

  static void fields(toolchain::Reading& reading, auto visit) {
    visit("sources", reading.sources);
    visit("start", reading.start);
    visit("start_class", reading.start_class);
    visit("own_main", reading.own_main);
    visit("keeps_letter_case", reading.keeps_letter_case);
  }

  static void fields(toolchain::FileUse& file, auto visit) {
    visit("name", file.name);
    visit("use", file.use);
  }

  static void fields(Result& result, auto visit) {
    visit("problem", result.problem);
    visit("language", result.language);
    visit("verdict", result.verdict);
    visit("score", result.score);
    visit("max_score", result.max_score);
    visit("compile_log", result.compile_log);
    visit("error", result.error);
    visit("tests", result.tests);
    visit("groups", result.groups);
    visit("counterexample", result.counterexample);
    visit("findings", result.findings);
    visit("provenance", result.provenance);
    visit("repair", result.repair);
    visit("reading", result.reading);
    visit("files", result.files, UnlessEmpty());
    visit("unfinished", result.is_unfinished);
    visit("trace", result.trace);
  }
};

}  // namespace judge::grade
