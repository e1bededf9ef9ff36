#include "grade/record.hpp"

#include <nlohmann/json.hpp>

namespace judge::grade {
namespace {

using Json = nlohmann::json;

constexpr int kFormat = 1;

/// Each type lists its fields once, for both directions. A field that a record lacks keeps its default.
template <class Visit>
void fields(Message& message, Visit visit) {
  visit("en", message.en);
  visit("zh", message.zh);
}

template <class Visit>
void fields(Excerpt& excerpt, Visit visit) {
  visit("first_line", excerpt.first_line);
  visit("lines", excerpt.lines);
  visit("before", excerpt.before);
}

template <class Visit>
void fields(Difference& difference, Visit visit) {
  visit("expected", difference.expected);
  visit("actual", difference.actual);
}

template <class Visit>
void fields(Judgement& judgement, Visit visit) {
  visit("verdict", judgement.verdict);
  visit("credit", judgement.credit);
  visit("message", judgement.message);
  visit("difference", judgement.difference);
  visit("score", judgement.score);
}

template <class Visit>
void fields(TestResult& test, Visit visit) {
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

template <class Visit>
void fields(GroupResult& group, Visit visit) {
  visit("name", group.name);
  visit("verdict", group.verdict);
  visit("score", group.score);
  visit("max_score", group.max_score);
  visit("blocked_by", group.blocked_by);
}

template <class Visit>
void fields(Finding& finding, Visit visit) {
  visit("kind", finding.kind);
  visit("line", finding.line);
  visit("message", finding.message);
  visit("file", finding.file);
  visit("code", finding.code);
}

template <class Visit>
void fields(Counterexample& example, Visit visit) {
  visit("input", example.input);
  visit("expected", example.expected);
  visit("actual", example.actual);
  visit("judgement", example.judgement);
  visit("validated", example.validated);
}

template <class Visit>
void fields(Provenance& provenance, Visit visit) {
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

template <class Visit>
void fields(Result& result, Visit visit) {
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
}

template <class Value>
concept Plain = std::is_arithmetic_v<Value> || std::is_same_v<Value, std::string>;
template <class Value>
concept Quantity = std::is_same_v<Value, Bytes> || std::is_same_v<Value, Duration>;

template <class Value>
Json write(Value& value) {
  if constexpr (Plain<Value>) {
    return value;
  } else if constexpr (Quantity<Value>) {
    return value.count();
  } else if constexpr (std::is_same_v<Value, Verdict>) {
    return to_string(value);
  } else if constexpr (requires { value.has_value(); }) {
    return value ? write(*value) : Json();
  } else if constexpr (requires { value.begin(); }) {
    Json items = Json::array();
    for (auto& item : value) items.push_back(write(item));
    return items;
  } else {
    Json object = Json::object();
    fields(value, [&](const char* name, auto& field) { object[name] = write(field); });
    return object;
  }
}

template <class Value>
void read(const Json& json, Value& value) {
  if constexpr (Plain<Value>) {
    json.get_to(value);
  } else if constexpr (Quantity<Value>) {
    value = Value(json.get<std::int64_t>());
  } else if constexpr (std::is_same_v<Value, Verdict>) {
    value = parse_verdict(json.get<std::string>()).value();
  } else if constexpr (requires { value.has_value(); }) {
    if (!json.is_null()) read(json, value.emplace());
  } else if constexpr (requires { value.begin(); }) {
    for (const Json& item : json) read(item, value.emplace_back());
  } else {
    fields(value, [&](const char* name, auto& field) {
      if (const auto found = json.find(name); found != json.end()) read(*found, field);
    });
  }
}

}  // namespace

std::string encode(const Result& result) {
  Result copy = result;
  Json record = write(copy);
  record["format"] = kFormat;
  // CBOR, unlike JSON's text, keeps output that is not UTF-8.
  std::string bytes;
  Json::to_cbor(record, bytes);
  return bytes;
}

std::optional<Result> decode(std::string_view bytes) {
  try {
    const Json record = Json::from_cbor(bytes);
    if (record.at("format").get<int>() > kFormat) return std::nullopt;
    Result result;
    read(record, result);
    return result;
  } catch (const std::exception&) {
    return std::nullopt;
  }
}

}  // namespace judge::grade
