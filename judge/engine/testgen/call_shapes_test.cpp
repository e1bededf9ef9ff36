#include "testgen/call_shapes.hpp"

#include "testing/testing.hpp"

namespace judge::testgen {
namespace {

using syntax::Grammar;

/// The calls' values as inputs, or why there are none.
std::string as_inputs(Grammar grammar, const Strings& calls) {
  const std::set<std::string> functions{"f"};
  const std::vector<CallShape> shapes = shapes_of(calls, grammar, functions);
  if (shapes.size() != 1) return std::to_string(shapes.size()) + " shapes";
  std::string inputs;
  for (const std::string& call : calls) {
    const std::string input =
        shapes[0].as_input(shapes[0].fillings_of(call, functions).value()).value_or("none");
    const auto fillings = shapes[0].from_input(input);
    if (fillings && input != "none") {
      EXPECT_EQ(shapes[0].call_with(*fillings), call);
    }
    inputs += replace_all(input, "\n", ";") + "|";
  }
  return inputs;
}

TEST(CallShapes, LiteralArgumentsBecomeAnInputAndBack) {
  EXPECT_EQ(as_inputs(Grammar::python, {"print(f(-3, [1, 2]), 7)", "print(f(4, []), 7)"}),
            "-3;2;1 2;|4;0;;|");
  EXPECT_EQ(as_inputs(Grammar::python, {"print(f([]))", R"(print(f([("F", 19), ("M", 2)])))"}),
            "0;|2;F 19;M 2;|");
  EXPECT_EQ(as_inputs(Grammar::python, {"a = [[1], [2, 3]]\nf(a, k=True)"}), "2;1;1;2;2 3;True;|");
  EXPECT_EQ(as_inputs(Grammar::python, {R"(f("a \"b"))", R"(f(""))"}), "a \"b;|none|");
  EXPECT_EQ(as_inputs(Grammar::c, {R"(int a[] = {1, 2}; printf("%d", f(a, 2, 'x', 0.5));)"}),
            "2;1 2;2;x;0.5;|");
  EXPECT_EQ(as_inputs(Grammar::java, {"System.out.println(f(new int[] {7}, 5L))"}), "1;7;5;|");
}

TEST(CallShapes, CallsThatDifferInMoreThanValuesAreKeptApart) {
  EXPECT_EQ(as_inputs(Grammar::python, {"f([1])", "f((1,))"}), "2 shapes");
  EXPECT_EQ(as_inputs(Grammar::python, {"f(1)", "f('1')"}), "2 shapes");
  EXPECT_EQ(as_inputs(Grammar::c, {"f(1, n)", "f(1, m)"}), "2 shapes");
  for (const char* call : {"g(1)", "f(1 + 2)", "f(0x10)", "f({1: 2})", "f(", "f((1))", "f([])", "="})
    EXPECT_EQ(as_inputs(Grammar::python, {call}), "0 shapes") << call;
}

}  // namespace
}  // namespace judge::testgen
