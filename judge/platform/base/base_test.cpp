#include <fcntl.h>

#include <atomic>
#include <csignal>

#include "base/encoding.hpp"
#include "base/hash.hpp"
#include "base/moment.hpp"
#include "base/parallel.hpp"
#include "base/process.hpp"
#include "base/yaml.hpp"
#include "testing/testing.hpp"

namespace judge {
namespace {

TEST(Units, LimitsAreReadAsPeopleTypeThem) {
  for (const char* text : {"1s", "1000MS", "1.00s", " 1 S ", "1秒", "1000 ms", "1 second"}) {
    EXPECT_EQ(parse_duration(text), 1s) << text;
  }
  for (const char* text : {"64m", "65536KB", "64.00MB", "64 MiB", "0.0625g", "64兆"}) {
    EXPECT_EQ(parse_size(text), mebibytes(64)) << text;
  }
}

TEST(Units, DoubtfulLimitsAreRefused) {
  for (const char* text : {"", "1", "-1s", "0s", "1,5s", "nans", "infs", "1e3s", "1m", "25h", "1s2"}) {
    EXPECT_THROW(parse_duration(text), InputError) << text;
  }
  for (const char* text : {"256", "0m", "-4m", "1s", "99999999999999999999g"}) {
    EXPECT_THROW(parse_size(text), InputError) << text;
  }
}

TEST(Text, AListIsTypedOnEitherKeyboard) {
  EXPECT_EQ(typed_items(" a, b;c\td，e、f；g　h,"), words("a b c d e f g h"));
}

TEST(Text, NumbersSortByValue) {
  Strings names{"10", "a2", "2", "a10", "02", "1", "a"};
  std::ranges::sort(names, natural_less);
  EXPECT_THAT(names, ElementsAre("1", "02", "2", "10", "a", "a2", "a10"));
}

TEST(Text, PrintableEscapesWhatATerminalWouldObeyOrHide) {
  EXPECT_EQ(printable("\x1b[2J黑\xff\xef\xbb\xbf\n"), "\\x1b[2J黑\\xff\\xef\\xbb\\xbf\n");
  EXPECT_EQ(printable("\xed\xa0\x80"), "\\xed\\xa0\\x80");
  EXPECT_EQ(printable("\xef\xb7\x90\xf2\xbf\xbf\xbf\ufffd"), "\\xef\\xb7\\x90\\xf2\\xbf\\xbf\\xbf\ufffd");
  EXPECT_EQ(printable("黑白棋", 2), "黑白...");
}

TEST(Encoding, ChineseEncodingsBecomeUtf8) {
  EXPECT_EQ(to_utf8("puts(\"\xc4\xe3\xba\xc3\");\n"), "puts(\"你好\");\n");
  EXPECT_EQ(to_utf8("\xef\xbb\xbf你好"), "你好");
  EXPECT_EQ(to_utf8("\xff\xfe"s + "3\0\r\0\n\0"s), "3\r\n");
  EXPECT_EQ(to_utf8("\xba\xda\xc6\xe5", "gbk"), "黑棋");
  EXPECT_EQ(to_utf8("x = a+AGE-b; // café"), "x = a+AGE-b; // café");
  EXPECT_EQ(to_utf8(""), "");
  EXPECT_THROW(to_utf8("\xff", "utf-8"), InputError);
  EXPECT_THROW(to_utf8("a", "klingon"), InputError);
}

TEST(Encoding, NewlinesAreFilteredWhereverAStreamIsCut) {
  const std::string text = "a\r\n\r\nb\rc\n\r\r\n";
  for (std::size_t cut = 0; cut <= text.size(); ++cut) {
    NewlineFilter newlines;
    const std::string first = newlines.filter(text.substr(0, cut));
    EXPECT_EQ(first + newlines.filter(text.substr(cut)), "a\n\nb\nc\n\n\n") << cut;
  }
}

TEST(Hash, MatchesTheStandardAndKeepsFieldsApart) {
  EXPECT_EQ(sha256("abc"), "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad");
  const std::string large(131072, 'x');
  EXPECT_EQ(sha256(Fd::in_memory(large)), sha256(large));
  EXPECT_NE(Fingerprint().add("ab").add("c").hex(), Fingerprint().add("a").add("bc").hex());
}

TEST(Files, AFailedWriteKeepsTheOldFileAndLeavesNothing) {
  const TestFolder folder(FileSet{{"file", "old"}});
  const auto fail_midway = [](const Fd& file) {
    file.write("new");
    throw Error("disk full");
  };
  EXPECT_THROW(write_atomically(folder / "file", fail_midway), Error);
  EXPECT_EQ(folder.snapshot(), (FileSet{{"file", "old"}}));
}

TEST(Files, OnlyARegularFileHasAStart) {
  const TestFolder folder(FileSet{{"in/file", "whole"}});
  fs::create_symlink("loop", folder / "loop");
  EXPECT_EQ(read_start(folder / "in/file", Bytes(3)), "who");
  for (const fs::path& path : {folder / "in", folder / "gone", folder / "loop", fs::path("/dev/zero")})
    EXPECT_EQ(read_start(path, Bytes(3)), "") << path;
}

TEST(Files, ListingSkipsLitterAndRefusesLinkLoops) {
  const TestFolder folder({{"10.in", ""}, {"2.in", ""}, {"._2.in", ""}, {"__MACOSX/1.in", ""}});
  EXPECT_THAT(list_files(folder.path()), ElementsAre("2.in", "10.in"));
  fs::create_symlink(".", folder / "loop");
  EXPECT_THROW(list_files(folder.path()), InputError);
}

TEST(Parallel, RunsEachIndexOnceAndReportsTheEarliestFailure) {
  std::vector<std::atomic<int>> visits(500);
  parallel_for(4, visits.size(), [&](std::size_t, std::size_t index) { ++visits[index]; });
  EXPECT_TRUE(std::ranges::all_of(visits, [](const auto& count) { return count == 1; }));
  const auto fail_from_seven = [](std::size_t, std::size_t index) {
    if (index >= 7) throw Error(std::to_string(index));
  };
  EXPECT_EQ(error_of([&] { parallel_for(4, 100, fail_from_seven); }), "7");
}

TEST(Process, CapturesOutputAndEndsWhatOverstays) {
  const Captured done = capture({"/bin/sh", {"-c", "echo \"$A\"; echo b >&2; exit 3"}, {{"A", "a b"}}});
  EXPECT_EQ(done.status, 3);
  EXPECT_EQ(done.output, "a b\n");
  EXPECT_EQ(done.errors, "b\n");
  EXPECT_EQ(capture({"/bin/sleep", {"5"}}, 50ms).status, 128 + SIGKILL);
  EXPECT_THROW(capture({"/no/such/program"}), Error);
}

TEST(Yaml, MistakesNameTheFileLineAndKey) {
  const TestFolder folder({{"a.yaml", "title: x\r\nTime-Limit: soon\r\nmemroy: 1m\r\n"},
                           {"b.yaml", "a: 1\na: 2\n"},
                           {"c.yaml", "a: 1\nb：2\nc: 3\n"},
                           {"d.yaml", "a: " + std::string(100000, '[')}});
  const Yaml yaml = Yaml::load(folder / "a.yaml");
  EXPECT_THAT(error_of([&] { yaml.at("time_limit").parsed(parse_duration); }),
              HasSubstr("a.yaml:2: Time-Limit: cannot"));
  EXPECT_THAT(error_of([&] { yaml.allow_keys({"title", "time_limit", "memory"}); }),
              HasSubstr("a.yaml:3: memroy: unknown key; did you mean \"memory\"?"));
  EXPECT_THAT(error_of([&] { Yaml::load(folder / "b.yaml").entries(); }),
              HasSubstr("2: a: this key appears"));
  EXPECT_THAT(error_of([&] { Yaml::load(folder / "c.yaml"); }), HasSubstr("full-width colon"));
  EXPECT_THROW(Yaml::load(folder / "d.yaml"), InputError);
}

TEST(Yaml, AQuestionMarkIsTextUnlessItStandsBeforeAKey) {
  const Yaml yaml = Yaml::from_text("a: {why?: Why? Say., b: [?x, &c y?, *c]}\n? long\n: 'so ?'\n", "a.yaml");
  EXPECT_EQ(yaml.at("a").at("why?").text(), "Why? Say.");
  EXPECT_THAT(yaml.at("a").at("b").texts(), ElementsAre("?x", "y?", "y?"));
  EXPECT_EQ(yaml.at("long").text(), "so ?");
}

/// Sets this process's time zone for as long as it exists.
class LocalZone {
 public:
  explicit LocalZone(const std::string& zone) { set(zone); }
  LocalZone(const LocalZone&) = delete;
  LocalZone& operator=(const LocalZone&) = delete;
  ~LocalZone() { set(before_); }

 private:
  static void set(const std::string& zone) {
    zone.empty() ? unsetenv("TZ") : setenv("TZ", zone.c_str(), 1);
    tzset();
  }

  std::string before_ = environment_variable("TZ");
};

TEST(Moments, ATimeWithNoOffsetIsOnThisMachinesClocks) {
  const std::vector<std::array<std::string, 3>> cases{
      {"UTC0", "2027-03-01 17:00:00", "+00:00"},
      {"CST-8", "2027-07-01 17:00:00", "+08:00"},
      {"EST5EDT,M3.2.0,M11.1.0", "2027-01-15 23:59:00", "-05:00"},
      {"EST5EDT,M3.2.0,M11.1.0", "2027-07-15 23:59:00", "-04:00"}};
  for (const auto& [zone, time, offset] : cases) {
    const LocalZone local(zone);
    const Moment moment = parse_moment(time).moment;
    EXPECT_EQ(moment, parse_moment(time + offset).moment) << zone << " " << time;
    EXPECT_EQ(to_string(moment), time) << zone;
    EXPECT_EQ(zone_name(moment, {}), "UTC" + offset);
    EXPECT_EQ(days_after(moment, 1, {}), moment + 24h) << zone;
  }
}

TEST(Encoding, ANamedOneWinsOverUtf8ThatIsOnlyChance) {
  const std::string hours = "int h; //\xd0\xa1\xca\xb1\n";
  EXPECT_EQ(to_utf8(hours, encoding_if_needed(hours, "gbk")), "int h; //小时\n");
  EXPECT_EQ(encoding_if_needed("\xd1\xa7\xd0\xa3", "GB18030"), "GB18030");
  EXPECT_EQ(encoding_if_needed(hours, "windows-1252"), "");
  for (const char* real :
       {"//小时", "//学校", "25°C", "café", "2×π", "α² ± β", "Привет", "Да", "nǐ hǎo", "plain"})
    EXPECT_EQ(encoding_if_needed(real, "gbk"), "") << real;
}

}  // namespace
}  // namespace judge
