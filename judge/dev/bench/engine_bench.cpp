#include <fcntl.h>
#include <fmt/format.h>

#include "base/error.hpp"
#include "bench/bench.hpp"
#include "check/compare.hpp"

namespace judge::bench {
namespace {

constexpr std::string_view kSum = R"(#include <stdio.h>
int main(void) { int a, b; return scanf("%d %d", &a, &b) != 2 || printf("%d\n", a + b) < 0; }
)";

constexpr std::string_view kCopy = R"(#include <unistd.h>
int main(void) { char b[65536]; for (long n; (n = read(0, b, sizeof b)) > 0;) if (write(1, b, n) != n) return 1; }
)";

/// A typical exercise: streams, a vector, a map and a sort.
constexpr std::string_view kTypical = R"(#include <bits/stdc++.h>
using namespace std;
int main() {
  vector<long long> numbers;
  for (long long x; cin >> x;) numbers.push_back(x);
  sort(numbers.begin(), numbers.end());
  map<long long, int> counts;
  for (long long x : numbers) counts[x]++;
  long long sum = 0;
  for (auto [x, count] : counts) sum += x * count;
  cout << sum << endl;
}
)";

constexpr std::string_view kSimple = R"(#include <bits/stdc++.h>
using namespace std;
int main() { long long a, b; cin >> a >> b; cout << a + b << endl; }
)";

fs::path sums(const Bench& bench, int count) {
  fs::path folder = bench / fmt::format("sums-{}", count);
  for (int test = 1; test <= count; ++test) {
    write_atomically(folder / fmt::format("{}.in", test), fmt::format("{} 1\n", test));
    write_atomically(folder / fmt::format("{}.ans", test), fmt::format("{}\n", test + 1));
  }
  return folder;
}

/// Lines of ten numbers.
void write_numbers(const fs::path& path, int megabytes, std::string_view line_end) {
  std::string block;
  for (int number = 0; number < 100'000; ++number) {
    block += fmt::format("{}{}", 100'000'000 + number * 7919, number % 10 == 9 ? line_end : " ");
  }
  write_atomically(path, [&](const Fd& file) {
    for (int count = 0; count < megabytes; ++count) file.write(block);
  });
}

std::string milliseconds(Seconds time) {
  return fmt::format("{:.3g} ms", time.count() * 1000);
}

}  // namespace

void cost_of_a_test(Bench& bench) {
  const std::string source = bench / "sum.c";
  const std::string program = bench / "sum";
  write_atomically(source, kSum);
  Bench::spawn({"gcc", "-O2", "-static", "-s", source, "-o", program});
  const fs::path one = sums(bench, 1);
  const fs::path thousand = sums(bench, 1000);
  const fs::path ten_thousand = sums(bench, 10'000);
  const auto judging = [&](const fs::path& tests, const Strings& more = {}) {
    Strings arguments{"run", tests, source, "--jobs", "1", "--json"};
    append(arguments, more);
    return [&bench, arguments] { bench.judge(arguments); };
  };
  const auto bare = [&] {
    for (int test = 1; test <= 1000; ++test) Bench::spawn({program}, thousand / fmt::format("{}.in", test));
  };
  const auto measure = [&](const Strings& more) {
    const std::vector<Seconds> times = Bench::medians(7, {bare, judging(one, more), judging(thousand, more)});
    const Seconds each = (times[2] - times[1]) / 999;
    return std::pair(each / (times[0] / 1000),
                     milliseconds(each) + " against " + milliseconds(times[0] / 1000));
  };
  const auto [ratio, detail] = measure({});
  bench.require_at_most(1.5, "One more test, over a bare spawn", ratio, detail);
  for (const std::string sandbox : {"namespaces", "landlock"}) {
    try {
      const auto [weaker_ratio, weaker_detail] = measure({"--sandbox", sandbox});
      Bench::report("  with --sandbox " + sandbox, weaker_ratio, weaker_detail);
    } catch (const Error&) {
      fmt::print("  --sandbox {} is not available\n", sandbox);
    }
  }
  const std::vector<Seconds> times = Bench::medians(3, {judging(thousand), judging(ten_thousand)});
  bench.require_at_most(11, "10,000 tests, over 1,000", times[1] / times[0],
                        fmt::format("{:.2f} s against {:.2f} s", times[1].count(), times[0].count()));
}

void compiling(Bench& bench) {
  const fs::path one = sums(bench, 1);
  const std::string source = bench / "new.cpp";
  int version = 0;
  const auto measure = [&](std::string_view text) {
    const auto plain = [&] {
      write_atomically(source, fmt::format("{}int version = {};\n", text, ++version));
      Bench::spawn({"g++", "-O2", source, "-o", bench / "plain"});
    };
    const std::vector<Seconds> times = Bench::medians(7, {plain, [&] { bench.judge({"run", one, source}); }});
    return std::pair(times[0] / times[1],
                     fmt::format("{:.2f} s against {:.2f} s", times[0].count(), times[1].count()));
  };
  const auto [ratio, detail] = measure(kSimple);
  bench.require_at_least(3, "Plain g++ -O2, over judging a new <bits/stdc++.h> source", ratio, detail);
  const auto [typical_ratio, typical_detail] = measure(kTypical);
  Bench::report("  with a vector, a map and a sort in it", typical_ratio, typical_detail);
}

void comparing(Bench& bench) {
  write_numbers(bench / "answer", 100, "\n");
  write_numbers(bench / "equal", 100, "\n");
  write_numbers(bench / "spaced", 100, " \n");
  const auto by_tokens = [&](const char* name) {
    return [&bench, name] {
      if (!matches(Fd::open(bench / "answer", O_RDONLY), Fd::open(bench / name, O_RDONLY), {}))
        throw Error("no match");
    };
  };
  const std::vector<Seconds> times =
      Bench::medians(7, {[&] { Bench::spawn({"cmp", bench / "answer", bench / "equal"}); },
                         by_tokens("equal"), by_tokens("spaced")});
  bench.require_at_most(3, "Comparing 100 MB by tokens, over cmp", times[1] / times[0],
                        milliseconds(times[1]) + " against " + milliseconds(times[0]));
  Bench::report("  with a space added to each line", times[2] / times[0], milliseconds(times[2]));

  write_numbers(bench / "large/1.in", 200, "\n");
  write_numbers(bench / "large/1.ans", 200, "\r\n");
  write_atomically(bench / "copy.c", kCopy);
  const Strings run{"run", bench / "large", bench / "copy.c", "--output-limit", "256MiB", "--time-limit",
                    "10s"};
  bench.judge(run);  // The kernel's figure takes in child processes, so the compiler must not be one.
  bench.require_at_most(64, "The judge's peak MiB, with 200 MB test files",
                        static_cast<double>(bench.judge(run).kib()) / 1024, "resident");
}

}  // namespace judge::bench
