#include "check/verdict.hpp"

#include <array>

namespace judge {
namespace {

struct Names {
  std::string_view code;
  const char* en;
  const char* zh;
};

const Names& names(Verdict verdict) {
  static constexpr std::array kNames{Names{"AC", "accepted", "通过"},
                                     Names{"WA", "wrong answer", "答案错误"},
                                     Names{"PE", "presentation error", "格式错误"},
                                     Names{"PC", "partial credit", "部分正确"},
                                     Names{"TLE", "time limit exceeded", "运行超时"},
                                     Names{"MLE", "memory limit exceeded", "内存超限"},
                                     Names{"OLE", "output limit exceeded", "输出超限"},
                                     Names{"RE", "run-time error", "运行错误"},
                                     Names{"CE", "compile error", "编译错误"},
                                     Names{"JE", "judge error", "评测错误"},
                                     Names{"SKIP", "not run", "未运行"}};
  return kNames.at(static_cast<std::size_t>(verdict));
}

}  // namespace

std::string_view to_string(Verdict verdict) {
  return names(verdict).code;
}

std::optional<Verdict> parse_verdict(std::string_view name) {
  for (int number = 0; number <= static_cast<int>(Verdict::SKIP); ++number) {
    if (to_string(static_cast<Verdict>(number)) == name) return static_cast<Verdict>(number);
  }
  return std::nullopt;
}

Message describe(Verdict verdict) {
  return {names(verdict).en, names(verdict).zh};
}

}  // namespace judge
