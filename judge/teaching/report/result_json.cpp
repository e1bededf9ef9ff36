#include "report/result_json.hpp"

#include <array>
#include <cmath>

namespace judge::report {
namespace {

Json to_json(const grade::TestResult& test) {
  return {{"name", test.name},
          {"group", test.group},
          {"verdict", to_string(test.judgement.verdict)},
          {"cpu_ms", whole_milliseconds(test.cpu)},
          {"wall_ms", whole_milliseconds(test.wall)},
          {"memory_kib", test.memory.kib()},
          {"message", test.judgement.message.en},
          {"message_zh", test.judgement.message.in_chinese()},
          {"credit", number(test.judgement.credit)},
          {"runs", test.runs},
          {"stderr", test.errors}};
}

Json to_json(const grade::GroupResult& group) {
  return {{"name", group.name},
          {"verdict", to_string(group.verdict)},
          {"score", number(group.score)},
          {"max_score", number(group.max_score)},
          {"blocked_by", or_null(group.blocked_by)}};
}

Json to_json(const grade::Finding& finding) {
  Json object{{"kind", finding.kind.name},     {"line", finding.line == 0 ? Json() : Json(finding.line)},
              {"file", or_null(finding.file)}, {"code", finding.code},
              {"message", finding.message.en}, {"message_zh", finding.message.in_chinese()}};
  if (!finding.lesson().empty()) object["concept"] = finding.lesson();
  if (!finding.input.empty()) object["input"] = finding.input;
  return object;
}

Json to_json(const toolchain::FileUse& file) {
  constexpr std::array kNames{"built", "kept-aside", "replaced"};
  return {{"name", file.name}, {"use", kNames.at(static_cast<std::size_t>(file.use))}};
}

template <class Item>
Json list(const std::vector<Item>& items) {
  Json array = Json::array();
  for (const Item& item : items) array.push_back(to_json(item));
  return array;
}

}  // namespace

Json number(double value) {
  return value == std::floor(value) ? Json(static_cast<std::int64_t>(value)) : Json(value);
}

Json to_json(const grade::Provenance& provenance) {
  return {{"judge_version", provenance.judge_version},
          {"sandbox", provenance.sandbox},
          {"sandbox_mechanism", provenance.sandbox_mechanism},
          {"compiler", provenance.compiler},
          {"compile_command", provenance.compile_command},
          {"source_sha256", provenance.source_sha256},
          {"tests_sha256", provenance.tests_sha256},
          {"time_limit_ms", whole_milliseconds(provenance.limits.time)},
          {"memory_limit_kib", provenance.limits.memory.kib()},
          {"output_limit_bytes", provenance.limits.output.count()}};
}

Json to_json(const std::optional<grade::Counterexample>& example) {
  if (!example) return nullptr;
  return {{"input", example->input},
          {"expected", example->expected},
          {"actual", example->actual},
          {"verdict", to_string(example->judgement.verdict)},
          {"message", example->judgement.message.en},
          {"message_zh", example->judgement.message.in_chinese()},
          {"validated", example->validated},
          {"inferred", example->inferred}};
}

Json to_json(const std::optional<grade::Repair>& repair) {
  if (!repair) return nullptr;
  Json edits = Json::array();
  for (const grade::Repair::Edit& edit : repair->edits)
    edits.push_back({{"line", edit.line}, {"before", edit.before}, {"after", edit.after}});
  return {{"edits", edits}, {"source", repair->source}, {"file", or_null(repair->file)}};
}

Json to_json(const std::optional<grade::Trace>& trace) {
  if (!trace) return nullptr;
  Json steps = Json::array();
  for (const grade::Trace::Step& step : trace->steps) {
    Json variables = Json::object();
    for (const auto& [name, value] : step.variables) variables[name] = value;
    steps.push_back({{"file", step.file},
                     {"line", step.line},
                     {"function", step.function},
                     {"depth", step.depth},
                     {"printed", step.printed},
                     {"read", step.read},
                     {"skipped", step.skipped},
                     {"variables", std::move(variables)}});
  }
  return {{"format", kJsonFormat},
          {"cut", trace->is_cut},
          {"first_wrong_step", trace->first_wrong_step ? Json(*trace->first_wrong_step) : Json()},
          {"input", trace->input},
          {"steps", std::move(steps)}};
}

Json to_json(const std::vector<grade::Finding>& findings) {
  return list(findings);
}

Json to_json(const grade::Result& result) {
  const bool is_partial = result.repair && result.repair->is_partial;
  return {{"format", kJsonFormat},
          {"problem", result.problem},
          {"language", result.language},
          {"verdict", to_string(result.verdict)},
          {"score", number(result.score)},
          {"max_score", number(result.max_score)},
          {"compile_log", result.compile_log},
          {"error", or_null(result.error)},
          {"groups", list(result.groups)},
          {"tests", list(result.tests)},
          {"counterexample", report::to_json(result.counterexample)},
          {"findings", list(result.findings)},
          {"repair", is_partial ? Json() : to_json(result.repair)},
          {"partial_repair", is_partial ? to_json(result.repair) : Json()},
          {"trace", to_json(result.trace)},
          {"files", list(result.files)},
          {"provenance", to_json(result.provenance)}};
}

std::string serialise(const Json& document) {
  return document.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

}  // namespace judge::report
