#include "tables/store.hpp"

#include <set>
#include <thread>

#include "base/hash.hpp"
#include "base/parallel.hpp"
#include "tables/course_tables.hpp"
#include "tables/drafts.hpp"
#include "tables/people_tables.hpp"
#include "tables/schema.hpp"
#include "testing/postgres_server.hpp"
#include "testing/testing.hpp"

namespace judge::tables {
namespace {

using namespace std::chrono_literals;
using namespace std::string_literals;

/// Every test runs on both databases.
class StoreTest : public ::testing::TestWithParam<std::string> {
 protected:
  void SetUp() override {
    location = place(GetParam(), "contest");
    store.emplace(*location);
    migrate(store->database(), migrations());
  }

  sql::Location place(const std::string& kind, const std::string& name) {
    if (kind == "sqlite") return sql::Location::sqlite(folder / name);
    if (!server) server.emplace();
    return sql::Location::postgres(server->create(name));
  }

  void add(const std::string& id, Priority priority = Priority::live,
           const std::string& language = "c") const {
    store->queue().add({id, id.substr(0, 1), priority, language, "request " + id});
    std::this_thread::sleep_for(2ms);
  }

  std::string take(const Strings& languages = {"c"}) const {
    const auto taken = store->queue().take("w", languages, 1min);
    return taken ? taken->first.job : "";
  }

  TestFolder folder;
  std::optional<PostgresServer> server;
  std::optional<sql::Location> location;
  std::optional<Store> store;
};

INSTANTIATE_TEST_SUITE_P(Both, StoreTest, ::testing::Values("sqlite", "postgres"),
                         [](const auto& each) { return each.param; });

TEST_P(StoreTest, KeepsBytesAndTextAsTheyAre) {
  const std::string awkward = "'); DROP TABLE journal; -- $1 中文 {now}";
  store->append_event("quiz", 1, awkward);
  EXPECT_THROW(store->append_event("quiz", 1, "again"), Error);
  CourseTables(*store).put_files(1, CourseTables::Files::program, "\0\xff\\x"s);
  store->put_result("a", "old");
  store->put_result("a", "");
  for (const std::size_t size : {0U, 1U << 20, (2U << 20) + 5}) {
    const std::string bytes(size, '\x80');
    store->put_file(sha256(bytes), Fd::in_memory(bytes));
    const Fd copy = Fd::in_memory();
    store->get_file(sha256(bytes), copy);
    EXPECT_TRUE(copy.contents() == bytes) << size;
  }
  const Store other(*location);
  EXPECT_THAT(other.events_after("quiz", 0), ElementsAre(awkward));
  EXPECT_EQ(CourseTables(other).files(1, CourseTables::Files::program), "\0\xff\\x"s);
  EXPECT_EQ(other.result("a"), "");
  EXPECT_EQ(other.result("b"), std::nullopt);
}

TEST_P(StoreTest, ATransactionThatIsNotCommittedLeavesNothing) {
  {
    const sql::Transaction transaction(store->database());
    store->append_event("quiz", 1, "lost");
    add("a1");
  }
  EXPECT_THAT(store->events_after("quiz", 0), IsEmpty());
  EXPECT_EQ(take(), "");
}

TEST_P(StoreTest, OwnersTakeTurns) {
  add("r1", Priority::rejudge);
  for (const char* id : {"a1", "a2", "a3", "a4", "b1", "b2", "c1"}) add(id);
  Strings order;
  for (std::string id = take(); !id.empty(); id = take()) order.push_back(id);
  EXPECT_EQ(join(order, " "), "a1 a2 b1 c1 a3 b2 a4 r1");
}

TEST_P(StoreTest, AWorkerTakesOnlyItsLanguages) {
  add("a1", Priority::live, "cpp");
  add("b1", Priority::live, "java");
  EXPECT_EQ(take({"c", "cpp20"}), "");
  EXPECT_EQ(take({"c", "java"}), "b1");
  const std::vector<Backlog> backlog = store->queue().backlog();
  ASSERT_EQ(backlog.size(), 2);
  EXPECT_EQ(std::pair(backlog[0].waiting, backlog[1].running), std::pair(1L, 1L));
}

TEST_P(StoreTest, ALateResultIsDiscarded) {
  add("a1");
  Queue queue = store->queue();
  const Lease lapsed = queue.take("slow", {"c"}, 1ms)->first;
  std::this_thread::sleep_for(20ms);
  EXPECT_FALSE(queue.renew(lapsed, 1min));
  EXPECT_FALSE(queue.finish(lapsed, "late"));
  const Lease held = queue.take("other", {"c"}, 1min)->first;
  EXPECT_FALSE(queue.finish(lapsed, "late"));
  EXPECT_TRUE(queue.renew(held, 1min));
  EXPECT_TRUE(queue.finish(held, "in time"));
  EXPECT_FALSE(queue.finish(held, "twice"));
  EXPECT_THAT(queue.finished(), ElementsAre(std::pair("a1"s, "in time"s)));
}

TEST_P(StoreTest, AWorkerThatLeavesFreesItsJobs) {
  add("a1");
  store->queue().check_in("w", "fast");
  EXPECT_EQ(take(), "a1");
  EXPECT_EQ(store->queue().workers().at(0).description, "fast");
  store->queue().check_out("w");
  EXPECT_THAT(store->queue().workers(), IsEmpty());
  EXPECT_EQ(take(), "a1");
}

TEST_P(StoreTest, NoJobIsTakenTwice) {
  for (int index = 0; index < 200; ++index)
    store->queue().add({std::to_string(index), "a", Priority::live, "c", ""});
  std::vector<Strings> taken(8);
  parallel_for(taken.size(), taken.size(), [&](std::size_t, std::size_t worker) {
    const Store own(*location, sql::Durability::relaxed);
    while (const auto job = own.queue().take("w", {"c"}, 1min)) taken[worker].push_back(job->first.job);
  });
  Strings all;
  for (const Strings& some : taken) append(all, some);
  EXPECT_EQ(all.size(), 200);
  EXPECT_EQ(std::set(all.begin(), all.end()).size(), 200);
}

TEST_P(StoreTest, ANewJobWakesOneIdleWorkerThatCanDoIt) {
  const auto idle = [&] {
    return sql::as_integer(store->database().run("SELECT COUNT(*) FROM idle_workers")[0][0]);
  };
  std::atomic<int> listening = 0;
  std::vector<std::atomic<int>> wakings(3);
  std::vector<std::jthread> workers;
  for (const std::string language : {"c", "c", "java"}) {
    workers.emplace_back([&, language, index = workers.size()] {
      const Store own(*location);
      const auto wait = [&](Duration patience) {
        own.queue().take_or_wait(std::to_string(index), {language}, 1min, Lane::verdicts, patience);
      };
      wait(1ms);
      ++listening;
      wait(1min);
      ++wakings[index];
    });
  }
  ASSERT_TRUE(eventually([&] { return listening == 3 && idle() == 3; }));
  add("a1");
  ASSERT_TRUE(eventually([&] { return wakings[0] + wakings[1] > 0; }));
  std::this_thread::sleep_for(200ms);
  EXPECT_EQ(wakings[0] + wakings[1] + wakings[2], 1);
  EXPECT_EQ(idle(), 2);
  store->queue().check_out("nobody");
}

TEST_P(StoreTest, AnExplanationWaitsForVerdictsAndHasItsOwnLane) {
  const auto take_explanation = [&] { return store->queue().take("w", {"c"}, 1min, Lane::explanations); };
  add("e1", Priority::explanation);
  add("a1");
  EXPECT_FALSE(take_explanation());
  EXPECT_EQ(take(), "a1");
  EXPECT_EQ(take(), "");
  EXPECT_EQ(take_explanation().value().first.job, "e1");
}

TEST_P(StoreTest, EarlierStagesGoFirstAndEachJobKnowsItsPlace) {
  Queue queue = store->queue();
  queue.add({"repair", "a", Priority::explanation, "c", "", "", 2});
  queue.add({"findings", "b", Priority::explanation, "c", "", "", 1});
  queue.add({"score", "c", Priority::live, "c", "", "", 1});
  add("old", Priority::explanation_on_demand);
  add("input", Priority::explanation);
  add("rejudge", Priority::rejudge);
  add("verdict");
  for (const Lane lane : {Lane::verdicts, Lane::explanations}) {
    const Strings order =
        words(lane == Lane::verdicts ? "verdict score rejudge" : "input findings repair old");
    for (const std::string& job : order) {
      EXPECT_EQ(queue.place_of(order.back()), &order.back() - &job + 1);
      EXPECT_EQ(queue.take("w", {"c"}, 1min, lane).value().first.job, job);
      EXPECT_EQ(queue.place_of(job), std::nullopt);
    }
  }
}

TEST_P(StoreTest, NoStageOvertakesOneThatIsAboutToBeQueued) {
  Queue queue = store->queue();
  const auto take_in = [&](Lane lane) { return queue.take("w", {"c"}, 1min, lane); };
  queue.add({"repair", "a", Priority::explanation, "c", "", "", 2});
  add("search", Priority::search);
  add("input", Priority::explanation);
  const Lease first = take_in(Lane::first_stages).value().first;
  EXPECT_FALSE(take_in(Lane::first_stages));
  queue.withdraw("input", Priority::explanation);
  ASSERT_TRUE(queue.finish(first, "found")) << "one that is under way is not withdrawn";
  EXPECT_FALSE(take_in(Lane::explanations));
  EXPECT_EQ(queue.find("input").value().request, "request input");
  queue.remove("input");
  EXPECT_EQ(take_in(Lane::explanations).value().first.job, "repair");
}

TEST_P(StoreTest, CompressesResultsAndProgramsAndNoticesDamage) {
  const CourseTables tables(*store);
  const std::string bytes(50'000, '\xfe');
  store->put_result("a", bytes);
  tables.put_files(1, CourseTables::Files::program, bytes);
  EXPECT_TRUE(store->result("a") == bytes);
  EXPECT_TRUE(tables.files(1, CourseTables::Files::program) == bytes);
  EXPECT_THAT(
      store->database().run("SELECT 1 FROM results, programs WHERE length(record) + length(files) < 500"),
      Not(IsEmpty()));
  store->database().run("UPDATE results SET full_size = 49999");
  store->database().run("UPDATE programs SET files = 'damaged'");
  EXPECT_EQ(store->result("a"), "");
  EXPECT_THAT(error_of([&] { tables.files(1, CourseTables::Files::program); }), HasSubstr("damaged"));
}

TEST_P(StoreTest, ContestsKeepTheirJournalsApart) {
  for (const std::string activity : {"quiz", "midterm"}) store->append_event(activity, 1, "of " + activity);
  EXPECT_THAT(store->events_after("midterm", 0), ElementsAre("of midterm"));
}

TEST_P(StoreTest, ACellThatIsNotANumberIsAnError) {
  const CourseTables tables(*store);
  tables.put_judgement(tables.add({.activity = "week", .student = "ann"}, ""), {1, Verdict::AC, 1});
  EXPECT_EQ(tables.hand_ins_of("ann").at(0).judgement(1)->share, 1);
  store->database().run("UPDATE judgements SET share = 'one'");
  EXPECT_THAT(error_of([&] { tables.hand_ins_of("ann"); }), HasSubstr("\"one\" in place of a number"));
}

TEST_P(StoreTest, APersonKeepsTheirIdWhateverTheClassListDoes) {
  const PeopleTables people(*store);
  const std::vector<EnrolledPerson> both{{"ann", "Ann", 1, {"A, B", "C"}}, {"bob", "Bob"}};
  people.enrol(both);
  EXPECT_EQ(people.enrolled(), both);
  const std::int64_t bob = people.id_of("bob");
  people.enrol({{"cat"}});
  people.enrol({{"bob", "Robert"}, {"cat"}});
  EXPECT_EQ(people.id_of("bob"), bob);
  EXPECT_EQ(people.enrolled().at(0).name, "Robert");
}

Strings spare_sources(const Drafts& drafts) {
  Strings sources;
  for (const SpareDraft& spare : drafts.spares()) sources.push_back(spare.text.source);
  return sources;
}

TEST_P(StoreTest, OnlyAnEditThatBeganFromADraftOverwritesIt) {
  const Drafts drafts(*store, "week", "ann", "sum");
  const auto save = [&](const std::string& source, std::int64_t base, const std::string& writer,
                        std::int64_t number) {
    return drafts.save({{"c", source}, base, writer, number}, Moment(5s));
  };
  EXPECT_EQ(save("first", 0, "lab", 1), 1);
  EXPECT_EQ(save("third", 0, "lab", 3), 2) << "the answer to the first was lost";
  EXPECT_EQ(save("second", 0, "lab", 2), 2) << "it was overtaken";
  EXPECT_EQ(drafts.current().text.source, "third");
  EXPECT_EQ(save("at home", 2, "home", 1), 3);
  EXPECT_EQ(save("third!", 2, "lab", 4), std::nullopt);
  EXPECT_EQ(save("third!!", 2, "lab", 5), std::nullopt);
  EXPECT_EQ(save("at home", 1, "phone", 1), 3) << "the same text is no conflict";
  EXPECT_THAT(spare_sources(drafts), ElementsAre("third!!"));

  drafts.replace(drafts.spares().front().text, Moment(6s));
  EXPECT_EQ(save("at home?", 3, "home", 2), std::nullopt);
  const Store copy(place("sqlite", "copy"));
  copy_database(store->database(), copy.database());
  const Drafts copied(copy, "week", "ann", "sum");
  EXPECT_EQ(copied.current().text.source, "third!!");
  EXPECT_EQ(copied.current().version, 4);
  EXPECT_THAT(spare_sources(copied), ElementsAre("at home?", "at home"));

  for (int tab = 10; tab < 20; ++tab) save(std::to_string(tab), 0, std::to_string(tab), 1);
  EXPECT_EQ(join(spare_sources(drafts), " "), "19 18 17 16 15 14 13 12 11 10");
  drafts.note_trial();
  EXPECT_TRUE(drafts.has_trial());
  drafts.clear();
  EXPECT_FALSE(drafts.has_trial());
  EXPECT_THAT(drafts.spares(), IsEmpty());
  EXPECT_EQ(save("before the make-up", 4, "lab", 6), std::nullopt);
}

TEST_P(StoreTest, MigratesWholeOrNotAtAll) {
  store->append_event("quiz", 1, "kept");
  std::vector<Migration> later = migrations();
  later.push_back({100, {"ALTER TABLE journal ADD COLUMN note {blob}", "not SQL"}});
  EXPECT_THROW(migrate(store->database(), later), Error);
  EXPECT_EQ(version_of(store->database()), migrations().back().version);
  later.back().statements.pop_back();
  migrate(store->database(), later);
  EXPECT_THAT(store->events_after("quiz", 0), ElementsAre("kept"));
  EXPECT_THAT(error_of([&] { migrate(store->database(), migrations()); }), HasSubstr("a newer judge"));
  store->database().run("UPDATE judge_schema SET version = -version");
  store->database().run("INSERT INTO judge_schema VALUES (2)");
  EXPECT_THAT(error_of([&] { migrate(store->database(), migrations()); }), HasSubstr("no release of judge"));
}

TEST_P(StoreTest, CopiesAContestToEitherKind) {
  for (std::int64_t position = 1; position <= 40; ++position)
    store->append_event("quiz", position, std::to_string(position));
  const std::string large(20U << 20, '\xfe');
  store->put_file("large", Fd::in_memory(large));
  store->put_credentials("ann", {"hash", ""});
  store->put_session("digest", {"ann", Moment(5s)});
  CourseTables(*store).put_files(7, CourseTables::Files::program, "\0"s);
  add("a1");
  EXPECT_EQ(take(), "a1");
  for (const std::string kind : {"sqlite", "postgres"}) {
    const Store copy(place(kind, "copy"));
    copy_database(store->database(), copy.database());
    EXPECT_EQ(copy.events_after("quiz", 9), store->events_after("quiz", 9));
    const Fd file = Fd::in_memory();
    copy.get_file("large", file);
    EXPECT_TRUE(file.contents() == large);
    EXPECT_EQ(copy.credentials().at("ann").hash, "hash");
    EXPECT_EQ(copy.sessions().at("digest").started, Moment(5s));
    EXPECT_EQ(CourseTables(copy).files(7, CourseTables::Files::program), "\0"s);
    EXPECT_EQ(copy.queue().take("w", {"c"}, 1min).value().second, "request a1");
    EXPECT_THROW(copy_database(store->database(), copy.database()), InputError);
  }
}

TEST(Postgres, WorkersCannotReadAccountsOrWriteTheJournal) {
  const PostgresServer server;
  const Store owner(sql::Location::postgres(server.create("contest")));
  migrate(owner.database(), migrations());
  const WorkerRole role = admit_workers(owner.database());
  EXPECT_THAT(role.password, Not(IsEmpty()));
  EXPECT_THAT(admit_workers(owner.database()).password, IsEmpty());
  owner.queue().add({"a1", "a", Priority::live, "c", ""});

  const Store worker(sql::Location::postgres(server.url("contest", role.name)));
  EXPECT_TRUE(can_read_accounts(owner.database()));
  EXPECT_FALSE(can_read_accounts(worker.database()));
  EXPECT_THAT(error_of([&] { worker.credentials(); }), HasSubstr("permission denied"));
  EXPECT_THAT(error_of([&] { worker.sessions(); }), HasSubstr("permission denied"));
  EXPECT_THAT(error_of([&] { worker.append_event("quiz", 1, ""); }), HasSubstr("permission denied"));
  worker.queue().check_in("w", "");
  EXPECT_TRUE(worker.queue().finish(worker.queue().take("w", {"c"}, 1min).value().first, "done"));
}

TEST(Postgres, CarriesOnAfterARestart) {
  PostgresServer server;
  const Store store(sql::Location::postgres(server.create("contest")));
  migrate(store.database(), migrations());
  store.append_event("quiz", 1, "kept");
  {
    const sql::Transaction transaction(store.database());
    store.append_event("quiz", 2, "lost");
    server.stop();
    server.start();
    EXPECT_THROW(store.append_event("quiz", 3, "half of a transaction"), sql::Unavailable);
    EXPECT_THROW(store.append_event("quiz", 3, "half of a transaction"), sql::Unavailable);
  }
  EXPECT_THAT(store.events_after("quiz", 0), ElementsAre("kept"));
  server.stop();
  EXPECT_THROW(store.events_after("quiz", 0), sql::Unavailable);
  server.start();
  EXPECT_THAT(store.events_after("quiz", 0), ElementsAre("kept"));
}

TEST(Postgres, RefusesADatabaseThatCannotHoldAllText) {
  const PostgresServer server;
  EXPECT_THAT(error_of([&] { return Store(sql::Location::postgres(server.create("old", "LATIN1"))); }),
              AllOf(HasSubstr("is in LATIN1"), HasSubstr("createdb --encoding UTF8")));
  for (const char* encoding : {"UTF8", "SQL_ASCII"}) {
    const Store store(sql::Location::postgres(server.create(encoding, encoding)));
    migrate(store.database(), migrations());
    store.append_event("quiz", 1, "好\0 \xff."s);
    EXPECT_THAT(store.events_after("quiz", 0), ElementsAre("好\ufffd \ufffd.")) << encoding;
  }
}

}  // namespace
}  // namespace judge::tables
