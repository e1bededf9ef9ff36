#include <random>

#include "contest/contest.hpp"
#include "testing/testing.hpp"

namespace judge::contest {
namespace {

constexpr std::size_t kTeams = 5;
constexpr std::size_t kProblems = 3;
constexpr auto kLength = 100min;
constexpr auto kFreeze = 70min;

/// What the test itself remembers of a submission.
struct Sent {
  std::size_t team;
  std::size_t problem;
  Span time;
  std::optional<Mark> mark{};
  bool revealed = false;
};

/// Smaller is better.
using Merit = std::tuple<double, std::int64_t, std::int64_t>;

/// The rules as a textbook has them, with no thought for speed.
class Naive {
 public:
  Naive(Scoring scoring, const std::vector<Sent>& sent, Sight sight, bool over) : scoring_(scoring) {
    for (Sent each : sent) {
      const bool is_hidden = (each.time >= kFreeze && !each.revealed) || (scoring == Scoring::oi && !over);
      if ((sight == Sight::everyone && is_hidden) || (each.mark && each.mark->verdict == Verdict::JE))
        each.mark.reset();
      if (each.time < kLength) sent_.push_back(each);
    }
  }

  Merit merit(std::size_t team) const {
    Merit total;
    for (std::size_t problem = 0; problem < kProblems; ++problem) {
      std::vector<Sent> own = sent_;
      std::erase_if(own, [&](const Sent& each) { return each.team != team || each.problem != problem; });
      if (scoring_ == Scoring::oi && !own.empty() && own.back().mark)
        std::get<0>(total) -= own.back().mark->score;
      std::erase_if(own, [](const Sent& each) { return !each.mark; });
      if (scoring_ == Scoring::ioi) std::get<0>(total) -= best_part(own, 0) + best_part(own, 1);
      if (scoring_ == Scoring::icpc) add_icpc(own, total);
    }
    return total;
  }

  bool is_first(std::size_t team, std::size_t problem) const {
    const auto solves = [&](const Sent& each) { return each.mark && each.mark->verdict == Verdict::AC; };
    return std::ranges::any_of(sent_, [&](const Sent& own) {
      return own.team == team && own.problem == problem && solves(own) &&
             std::ranges::none_of(sent_, [&](const Sent& other) {
               return other.problem == problem && other.time < own.time && (!other.mark || solves(other));
             });
    });
  }

 private:
  static double best_part(const std::vector<Sent>& own, std::size_t part) {
    double best = 0;
    for (const Sent& each : own) best = std::max(best, each.mark->parts[part]);
    return best;
  }

  static void add_icpc(const std::vector<Sent>& own, Merit& total) {
    std::int64_t penalty = 0;
    for (const Sent& each : own) {
      if (each.mark->verdict == Verdict::AC) {
        const std::int64_t minute = each.time.count() / 60'000;
        total = {std::get<0>(total) - 1, std::get<1>(total) + minute + penalty,
                 std::max(std::get<2>(total), minute)};
        return;
      }
      if (each.mark->verdict != Verdict::CE) penalty += 20;
    }
  }

  Scoring scoring_;
  std::vector<Sent> sent_;
};

/// A random contest, whose every event goes through its stored form.
class Play {
 public:
  Play(Scoring scoring, unsigned seed) : random_(seed), scoring_(scoring) {
    Enrolled enrolled;
    for (std::size_t team = 0; team < kTeams; ++team) enrolled.accounts.push_back({std::to_string(team)});
    apply(Configured{{.id = "play", .duration = kLength, .freeze = kLength - kFreeze, .scoring = scoring},
                     {{"0"}, {"1"}, {"2"}},
                     {}});
    apply(enrolled);
    apply(Started{});
  }

  void step() {
    elapsed_ += 50s * static_cast<int>(draw(4));
    contest_.advance(Time(elapsed_));
    const std::size_t choice = draw(20);
    if (choice < 9 || sent_.empty()) {
      const Sent& sent = sent_.emplace_back(Sent{draw(kTeams), draw(kProblems), elapsed_});
      apply(Submitted{std::to_string(sent.team), std::to_string(sent.problem), "c"});
    } else if (choice < 17) {
      const std::size_t index = sent_.size() - 1 - draw(std::min<std::size_t>(sent_.size(), 3));
      if (!sent_[index].mark)
        sent_[index].mark = judge(index, contest_.tasks()[sent_[index].problem].current.number);
    } else if (choice < 19) {
      rejudge(draw(kProblems), draw(2) == 0);
    } else if (elapsed_ >= kLength) {
      reveal(draw(kTeams), draw(kProblems));
    }
  }

  void expect_naive_standings() const {
    for (const Sight sight : {Sight::everyone, Sight::teacher}) {
      const Naive naive(scoring_, sent_, sight, elapsed_ >= kLength);
      std::vector<Merit> merits(kTeams);
      for (std::size_t team = 0; team < kTeams; ++team) merits[team] = naive.merit(team);
      const std::vector<Row> rows = contest_.standings(sight);
      ASSERT_TRUE(std::ranges::is_sorted(rows, {}, &Row::rank));
      for (const Row& row : rows) expect_row(row, naive, merits);
      for (const Task& task : contest_.tasks())
        EXPECT_EQ(contest_.first_to_solve(sight, task),
                  first_to_solve(task.index, contest_.attempts(sight).attempts));
    }
  }

 private:
  void expect_row(const Row& row, const Naive& naive, const std::vector<Merit>& merits) const {
    const Merit& own = merits[row.team];
    EXPECT_EQ(own, scoring_ == Scoring::icpc ? Merit(-row.solved, row.penalty.count(), row.time.count())
                                             : Merit(-row.score, 0, 0));
    EXPECT_EQ(row.rank, 1 + std::ranges::count_if(merits, [&](const Merit& other) { return other < own; }));
    for (std::size_t problem = 0; problem < kProblems && scoring_ != Scoring::oi; ++problem)
      EXPECT_EQ(row.cells[problem].first, naive.is_first(row.team, problem));
  }

  std::size_t draw(std::size_t count) { return random_() % count; }
  void apply(const Deed& deed) { contest_.apply(parse_event(to_text({Time(elapsed_), deed}))); }

  Mark judge(std::size_t index, std::int64_t revision) {
    const std::vector<Mark> marks{{Verdict::AC, 100, {30, 70}}, {Verdict::WA, 30, {30, 0}},
                                  {Verdict::TLE, 70, {0, 70}},  {Verdict::RE, 0, {0, 0}},
                                  {Verdict::CE, 0, {0, 0}},     {Verdict::JE, 0, {0, 0}}};
    const Mark& mark = marks[draw(marks.size())];
    apply(Judged{static_cast<std::int64_t>(index) + 1, revision, "", mark});
    return mark;
  }

  void rejudge(std::size_t problem, bool applied) {
    apply(RejudgeProposed{{std::to_string(problem)}});
    std::vector<Sent> after = sent_;
    for (std::size_t index = 0; index < sent_.size(); ++index) {
      if (sent_[index].problem == problem) after[index].mark = judge(index, contest_.next_revision() - 1);
    }
    expect_naive_standings();
    const std::vector<Row> foreseen = contest_.standings_after_rejudge(contest_.tasks()[problem]);
    apply(RejudgeSettled{std::to_string(problem), applied});
    if (!applied) return;
    sent_ = after;
    EXPECT_EQ(contest_.standings(Sight::teacher), foreseen);
  }

  void reveal(std::size_t team, std::size_t problem) {
    apply(Revealed{std::to_string(team), std::to_string(problem)});
    for (Sent& each : sent_) each.revealed = each.revealed || (each.team == team && each.problem == problem);
  }

  std::mt19937 random_;
  Scoring scoring_;
  Contest contest_;
  Span elapsed_{};
  std::vector<Sent> sent_;
};

TEST(Standings, AgreeWithANaiveRecomputationUnderRejudgesAndFreezes) {
  for (unsigned seed = 0; seed < 45 && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    Play play(static_cast<Scoring>(seed % 3), seed);
    for (int step = 0; step < 130 && !HasFailure(); ++step) {
      play.step();
      play.expect_naive_standings();
    }
  }
}

TEST(Timeline, StandsStillInAPauseAndGoesOnFromTheEndWhenExtended) {
  Contest contest;
  const auto at = [&](Span time, const Deed& deed) { contest.apply({Time(time), deed}); };
  at(0min, Configured{{.duration = 60min, .freeze = 10min}, {}, {}});
  at(1min, Extended{30min, "ann"});
  at(2min, Configured{{.start = Time(9min), .duration = 60min, .freeze = 10min}, {}, {}});
  at(5min, Started{});
  at(15min, Paused{true});
  at(115min, Paused{false});
  contest.advance(Time(200min));
  EXPECT_EQ(contest.timeline().frozen(), Time(155min));
  EXPECT_EQ(contest.timeline().ended(), Time(195min));
  at(300min, Extended{10min});
  EXPECT_EQ(contest.timeline().elapsed(contest.now()), 90min);
  contest.advance(Time(400min));
  EXPECT_EQ(contest.timeline().ended(), Time(310min));
}

}  // namespace
}  // namespace judge::contest
