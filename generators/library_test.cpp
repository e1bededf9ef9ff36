#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <functional>
#include <map>

#include "judge/checker.hpp"
#include "judge/generator.hpp"
#include "judge/validator.hpp"

namespace judge {
namespace {

using ::testing::Each;
using ::testing::ElementsAre;

TEST(Random, FollowsThePublishedSplitMix64Sequence) {
  Random random(1234567);
  EXPECT_EQ(random.between(std::uint64_t{0}, UINT64_MAX), 6457827717110365317U);
  EXPECT_EQ(random.between(std::uint64_t{0}, UINT64_MAX), 3203168211198807973U);
}

TEST(Random, CoversItsRangeAndCanFavourTheEdges) {
  Random plain(1);
  std::map<int, int> counts;
  for (const int number : random_array(plain, 7000, -3, 3)) ++counts[number];
  ASSERT_EQ(counts.size(), 7U);
  for (int number = -3; number <= 3; ++number) EXPECT_NEAR(counts[number], 1000, 120);

  Random edgy(1, true);
  const std::vector<long long> numbers = random_array(edgy, 600, LLONG_MIN, LLONG_MAX);
  EXPECT_NEAR(static_cast<double>(std::count(numbers.begin(), numbers.end(), LLONG_MIN)), 100, 35);
  EXPECT_NEAR(static_cast<double>(std::count(numbers.begin(), numbers.end(), LLONG_MAX)), 100, 35);
  EXPECT_THROW(plain.between(2, 1), std::invalid_argument);
}

TEST(Random, AnEditedRecordChangesOnlyWhatWasEdited) {
  const auto replayed = [](const std::string& record) {
    Random random(0);
    random.replay(Record::parse(record));
    const int size = random.between(1, 3);
    return random_grid(random, size, size, ".BW").lines();
  };
  const std::string rows = " ( ( ( 1 2 0 ) ) ( ( 0 99 1 ) ) )";
  EXPECT_THAT(replayed("3" + rows), ElementsAre("BW.", ".WB", "..."));
  EXPECT_THAT(replayed("2" + rows), ElementsAre("BW", ".W"));
  EXPECT_THAT(replayed(""), ElementsAre("."));
}

int count_components(int vertices, const std::vector<Edge>& edges) {
  std::vector<int> label(static_cast<std::size_t>(vertices));
  std::iota(label.begin(), label.end(), 0);
  for (const auto& [from, to] : edges) {
    const int old_label = label.at(static_cast<std::size_t>(from - 1));
    const int new_label = label.at(static_cast<std::size_t>(to - 1));
    std::replace(label.begin(), label.end(), old_label, new_label);
  }
  return static_cast<int>(std::set<int>(label.begin(), label.end()).size());
}

void expect_valid_sequences(Generator& gen, int size) {
  const std::vector<int> order = random_permutation(gen, size);
  EXPECT_EQ(std::set<int>(order.begin(), order.end()).size(), order.size());
  const std::vector<int> distinct = distinct_array(gen, size, -2, 9);
  EXPECT_EQ(static_cast<int>(std::set<int>(distinct.begin(), distinct.end()).size()), size);
  EXPECT_THAT(distinct, Each(::testing::AllOf(::testing::Ge(-2), ::testing::Le(9))));
  const std::vector<long long> parts = random_partition(gen, size, 30, 2);
  EXPECT_EQ(std::accumulate(parts.begin(), parts.end(), 0LL), 30);
  EXPECT_THAT(parts, Each(::testing::Ge(2)));
  gen.line(order, distinct, parts, random_string(gen, size));
}

void expect_valid_graphs(Generator& gen, int size) {
  const std::vector<Edge> tree = random_tree(gen, size, static_cast<TreeShape>(gen.index(5)));
  EXPECT_EQ(static_cast<int>(tree.size()), size - 1);
  EXPECT_EQ(count_components(size, tree), 1);
  const bool connected = gen.chance(50);
  const int count = gen.between(connected ? size - 1 : 0, size * (size - 1) / 2);
  const std::vector<Edge> graph = random_graph(gen, size, count, connected);
  std::set<Edge> pairs;
  for (const auto& [from, to] : graph) {
    if (from != to) pairs.insert(std::minmax(from, to));
  }
  EXPECT_EQ(static_cast<int>(pairs.size()), count);
  EXPECT_TRUE(!connected || count_components(size, graph) == 1);
  gen.line(tree, graph);
}

std::string every_shape(Generator& gen) {
  const int size = gen.between(1, 12);
  expect_valid_sequences(gen, size);
  expect_valid_graphs(gen, size);
  Grid grid(size, 4);
  const Cell start = random_cell(gen, grid);
  const auto growth = static_cast<Growth>(gen.index(3));
  const std::vector<Cell> region = grow_region(gen, grid, start, size * 2, '#', growth);
  EXPECT_EQ(grid.regions('#').size(), 1U);
  EXPECT_EQ(grid.cells_with('#').size(), region.size());
  EXPECT_TRUE(growth != Growth::blob || static_cast<int>(region.size()) == size * 2);
  gen.lines(editable_grid(gen, grid, ".#"));
  return gen.finish();
}

TEST(Shapes, AreValidWhenDrawnReplayedOrReplayedFromADamagedRecord) {
  for (std::uint64_t seed = 0; seed < 300; ++seed) {
    SCOPED_TRACE(seed);
    Generator fresh(seed, seed % 2 == 1, "");
    fresh.start_recording();
    const std::string input = every_shape(fresh);
    std::string record = fresh.record().text();
    Generator again(seed + 1, false, "");
    again.replay(Record::parse(record));
    ASSERT_EQ(every_shape(again), input);

    Random vandal(seed);
    for (int edit = 0; edit < 10; ++edit) {
      const std::size_t at = vandal.index(record.size());
      record[at] = vandal.pick(std::string("09- ()"));
    }
    Generator damaged(0, false, "");
    damaged.replay(Record::parse(record));
    every_shape(damaged);
  }
}

TEST(Generator, WritesLinesAndRefusesAnUnknownShapeOrBound) {
  setenv("JUDGE_BOUNDS", "big=1..5000000000 n=-7..-7", 1);
  Generator gen(1, false, "ring");
  gen.line(gen.integer("n"), 'x', "ab", std::vector<Edge>{{1, 2}}, fixed(0.5, 2));
  EXPECT_THROW(gen.finish(), std::invalid_argument);
  EXPECT_EQ(gen.shape({"line", "ring"}), "ring");
  EXPECT_EQ(gen.finish(), "-7 x ab 1 2 0.50\n");
  EXPECT_THROW(gen.integer("ig"), std::invalid_argument);
  EXPECT_THROW(gen.integer("big"), std::invalid_argument);
  EXPECT_GE(gen.integer<long long>("big"), 1);
}

std::string complaint_about(const std::string& input) {
  try {
    Reader in(input);
    in.integers(2, "a", 0, 9);
    in.newline();
    in.grid(1, 3, ".B");
    in.real("x", -1, 1, 2);
    in.newline();
    in.end();
    return "valid";
  } catch (const InvalidInput& error) {
    return error.what();
  }
}

TEST(Reader, GivesTheLineAndColumnOfAnyDeparture) {
  EXPECT_EQ(complaint_about("1 2\n.B.\n-0.25\n"), "valid");
  EXPECT_EQ(complaint_about(""), "line 1, column 1: expected a, found the end of the input");
  EXPECT_EQ(complaint_about("1  2\n"), "line 1, column 3: expected a, found a space");
  EXPECT_EQ(complaint_about("1 2 \n"), "line 1, column 4: expected the end of the line, found a space");
  EXPECT_EQ(complaint_about("1 10\n"), "line 1, column 3: a is 10, outside 0..9");
  EXPECT_EQ(complaint_about("1 2\n.b.\n"), "line 2, column 2: a row may hold only \".B\", not \"b\"");
  EXPECT_EQ(complaint_about("1 2\n..\n"), "line 2, column 1: the length of a row is 2, not 3");
  EXPECT_EQ(complaint_about("1 2\n...\n1\n\n"),
            "line 4, column 1: expected the end of the input, found the end of the line");
  for (const std::string number : {"01", "+1", "-0", "1.0", "99999999999999999999"}) {
    EXPECT_THAT(complaint_about(number + " 2\n"), ::testing::HasSubstr("plain whole number")) << number;
  }
  for (const std::string number : {"0.125", ".5", "1.", "1e0", "nan", "00.5"}) {
    EXPECT_THAT(complaint_about("1 2\n...\n" + number + "\n"), ::testing::HasSubstr("plain number"))
        << number;
  }
}

Text ruling_on(std::string output, const std::function<void(Tokens&)>& read) {
  try {
    Tokens tokens(fmemopen(output.data(), output.size(), "r"), "");
    read(tokens);
    tokens.end();
    return "accepted";
  } catch (const Ruling& ruling) {
    return ruling.message;
  }
}

TEST(Checker, RejectsMalformedOutputInBothLanguages) {
  const auto read = [](Tokens& tokens) { tokens.integer(say("sum {}", "第 {} 个和", 2), 0, 9); };
  EXPECT_EQ(ruling_on(" 7\r\n", read).en, "accepted");
  EXPECT_EQ(ruling_on("\n", read).en, "the output ends before sum 2");
  EXPECT_EQ(ruling_on("{}", read).zh, "第 2 个和应为整数，实为 \"{}\"");
  EXPECT_EQ(ruling_on("10", read).en, "sum 2 is 10, outside 0..9");
  EXPECT_EQ(ruling_on("7 x", read).en, "there is more output after the end: \"x\"");
  EXPECT_EQ(ruling_on("nan", [](Tokens& tokens) { tokens.real("x"); }).en,
            "x should be a number, not \"nan\"");
}

TEST(Checker, BlamesTheProblemForAMalformedAnswer) {
  std::string answer = "x";
  Tokens tokens(fmemopen(answer.data(), answer.size(), "r"), "answer");
  EXPECT_THROW(tokens.integer("the sum"), std::runtime_error);
}

}  // namespace
}  // namespace judge
