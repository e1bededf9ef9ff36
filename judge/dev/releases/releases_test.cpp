// Each other folder here holds what a released judge wrote and answered for the input in course/ and site/.
// scripts/freeze-release made it. Today's judge must open all of it, and give answers that contain the old.

#include <set>

#include "cli/cli_fixture.hpp"
#include "grade/record.hpp"
#include "tables/schema.hpp"
#include "testing/contest_fixture.hpp"
#include "testing/postgres_server.hpp"

namespace judge::cli {
namespace {

using nlohmann::json;
using Keys = std::set<std::string>;

/// Every key of `before` must be in `now`, with the same value. Of a `varying` key only the type is compared.
void expect_kept(const json& before, const json& now, const Keys& varying, const std::string& place) {
  if (before.is_object() && now.is_object()) {
    for (const auto& [key, value] : before.items()) {
      ASSERT_TRUE(now.contains(key)) << place << " has lost " << key;
      if (varying.contains(key)) {
        EXPECT_STREQ(now[key].type_name(), value.type_name()) << place << "/" << key;
      } else if (key == "counterexample") {
        // A later release may find a smaller input.
        expect_kept(value, now[key], {"input", "expected", "actual", "message", "message_zh"},
                    join({place, key}, "/"));
      } else if (key == "findings") {
        // It may also find more.
        for (const json& finding : value) EXPECT_THAT(now[key], ::testing::Contains(finding)) << place;
      } else {
        expect_kept(value, now[key], varying, join({place, key}, "/"));
      }
    }
  } else if (before.is_array() && now.is_array()) {
    ASSERT_EQ(now.size(), before.size()) << place << ": " << now;
    for (std::size_t index = 0; index < before.size(); ++index)
      expect_kept(before[index], now[index], varying, place + "/" + std::to_string(index));
  } else {
    EXPECT_EQ(now, before) << place;
  }
}

struct Release {
  const char* folder;
  std::int64_t schema;

  friend std::ostream& operator<<(std::ostream& out, const Release& each) { return out << each.folder; }
};

class ReleaseTest : public CliFixture, public ::testing::WithParamInterface<Release> {
 protected:
  ReleaseTest() { copy(fs::path(JUDGE_RELEASES) / "course", here); }

  static void copy(const fs::path& from, const fs::path& to) {
    fs::copy(from, to, fs::copy_options::recursive);
  }
  json stored(const fs::path& name) const { return json::parse(read_file(release / name, mebibytes(1))); }

  /// A workspace keeps its manifests in git, and they say whether a typed case was given a last newline.
  void copy_manifests() const {
    for (const std::string& id : list_folders(release / "written/testdata")) {
      const fs::path manifest = fs::path("testdata") / id / "manifest.yaml";
      folder.write(manifest, read_file(release / "written" / manifest, mebibytes(1)));
    }
  }

  void expect_backup_from_before_the_upgrade() const {
    if (GetParam().schema == tables::migrations().back().version) return;
    EXPECT_EQ(tables::version_of(*sql::Location::sqlite(here / "data/before-upgrade/contest.db").connect()),
              GetParam().schema);
  }

  void expect_contest_to_go_on(const std::string& engine, const Strings& options) const {
    copy(release / engine / "data", here / "data");
    // It was the default then.
    folder.write("contest.yaml", folder.read("contest.yaml") + "public_scoreboard: true\n");
    // The teacher's files as scripts/freeze-release left them.
    copy_manifests();
    folder.write("problems/half/checker.py",
                 replace_all(folder.read("problems/half/checker.py"), "sys.exit(3)", "sys.exit(1)"));
    folder.write("problems/sum/cases/large/1.in", "300 400\n");
    Strings arguments = words("serve contest.yaml --data data --listen 127.0.0.1:0");
    append(arguments, options);
    const Service server(command(arguments));
    expect_backup_from_before_the_upgrade();
    for (const std::string name : {"", "ann", "teacher"})
      expect_same_api(Visitor(server.port(), name),
                      stored(engine + "/api-" + (name.empty() ? "public" : name) + ".json"));

    const Visitor teacher(server.port(), "teacher");
    const Visitor ann(server.port(), "ann");
    const auto shows = [](const Visitor& reader, const std::string& page, std::string_view text) {
      return eventually([&] { return has_text(reader.get(page).body, text); });
    };
    EXPECT_TRUE(shows(teacher, "/submissions/7", "verdict AC")) << "the practice submission";
    EXPECT_TRUE(shows(ann, "/problems/sum", "not a submission")) << "the trial run";
    EXPECT_TRUE(shows(teacher, "/submissions/1", "A small input on which")) << "the explanation";
    EXPECT_THAT(teacher.get("/teacher/slips").body,
                HasSubstr(split(line_at(folder.read("data/passwords.csv"), 1), ",\r").back()));

    // The corrected test is one that ann's first program passes.
    EXPECT_TRUE(shows(teacher, "/teacher/changes", "5 of 5 judged"));
    Proposals::apply_proposal(teacher);
    EXPECT_EQ(teacher.verdict("1"), "AC");
  }

  /// Returns a folder like the release's, whose data is a backup. The old judge must still be able to open
  /// both.
  std::string backed_up(const fs::path& engine) const {
    copy(release / engine, here / "frozen");
    fs::rename(here / "frozen/data", here / "original");
    json_of(words("backup --data original --out frozen/data"), 0);
    for (const char* data : {"original", "frozen/data"})
      EXPECT_EQ(tables::version_of(*sql::Location::sqlite(here / data / "contest.db").connect()),
                GetParam().schema)
          << data;
    return here / "frozen";
  }

  /// Returns the database's URL.
  std::string restored(const PostgresServer& server, const fs::path& engine) const {
    std::string url = server.create("stored");
    const Captured loaded =
        capture({"/usr/bin/psql", {"--set=ON_ERROR_STOP=1", "--file", release / engine / "dump.sql", url}});
    EXPECT_EQ(loaded.status, 0) << loaded.errors;
    return url;
  }

  void expect_course_to_go_on(const std::string& engine, const Strings& options) const {
    copy(release / engine / "data", here / "data");
    Strings arguments = words("serve --data data --listen 127.0.0.1:0");
    arguments.emplace_back("course-with-exam.yaml");
    append(arguments, options);
    const Service server(command(arguments));
    expect_backup_from_before_the_upgrade();
    expect_same_course(engine, server.port());
  }

  /// `course` is its id, if it is in a site.
  void expect_same_course(const std::string& engine, std::uint16_t port,
                          const std::string& course = "") const {
    const json gradebooks = stored(engine + "/gradebooks.json");
    for (const auto& [reader, gradebook] : gradebooks.items())
      expect_kept(gradebook, json::parse(Visitor(port, reader).in(course).get("/api/course/gradebook").body),
                  {}, reader);
    EXPECT_THAT(Visitor(port, "ann").in(course).get("/activities/week").body, HasSubstr("Clear"));
    EXPECT_THAT(Visitor(port, "teacher").in(course).get("/activities/week/marking/sum/bob").body,
                HasSubstr("This is a new attempt"));
    const Visitor ann = Visitor(port, "ann").in(course);
    EXPECT_THAT(ann.get("/submissions/1").body, HasSubstr("Why 1000?"));
    EXPECT_THAT(ann.get("/activities/week").body, HasSubstr("The mark stands."));
    EXPECT_THAT(Visitor(port, "teacher").in(course).get("/").body,
                ::testing::AllOf(HasSubstr("I have mended it."), Not(HasSubstr("Please look again."))));
    EXPECT_THAT(Visitor(port, "teacher").in(course).get("/activities/exam/exam").body,
                HasSubstr("/exam/cui/release"));
  }

  static void expect_same_api(const Visitor& reader, json answers) {
    const json old_feed = answers["feed"];
    answers.erase("feed");
    for (const auto& [path, answer] : answers.items()) {
      const Keys varying = path == "scoreboard" ? Keys{"time", "contest_time"} : Keys();
      expect_kept(answer, reader.api(path == "." ? "" : "/" + path), varying, path);
    }
    std::vector<json> feed = reader.feed();
    ASSERT_GE(feed.size(), old_feed.size());
    feed.resize(old_feed.size());
    expect_kept(old_feed, feed, {}, "feed");
    const std::size_t middle = old_feed.size() / 2;
    const std::string token = old_feed[middle]["token"];
    expect_kept(old_feed[middle + 1], reader.feed("since_token=" + token).at(0), {}, "the resumed feed");
  }

  fs::path release = fs::path(JUDGE_RELEASES) / GetParam().folder;
  const Keys machine_keys{"cpu_ms",  "wall_ms",  "memory_kib",        "judge_version",
                          "sandbox", "compiler", "sandbox_mechanism", "compile_command"};
};

TEST_P(ReleaseTest, CommandsGiveTheAnswersThatTheyGave) {
  copy_manifests();
  const json answers = stored("answers.json");
  ASSERT_EQ(answers.size(), 12);
  for (const json& answer : answers) {
    const std::string line = answer["command"];
    expect_kept(answer["output"], json_of(words(line), answer["status"]), machine_keys, line);
  }
}

TEST_P(ReleaseTest, AWorkspaceGivesTheTestsOfItsManifests) {
  copy(release / "written/testdata", here / "testdata");
  const FileSet before = folder.snapshot();
  json_of({"gen", "--check"}, 0);
  json_of({"gen"}, 0);
  for (const auto& [name, bytes] : before) {
    if (!name.ends_with(".receipts")) {
      EXPECT_EQ(folder.read(name), bytes) << name;
    }
  }
}

TEST_P(ReleaseTest, ResultsAndHandoutsAreTakenUpWhereTheyWere) {
  copy(release / "written", here);
  const std::vector<fs::path> records = list_files(here / "results/.judge/results");
  ASSERT_THAT(records, Not(IsEmpty()));
  for (const fs::path& name : records) {
    const std::string bytes = folder.read("results/.judge/results" / name);
    EXPECT_TRUE(grade::decode(bytes.substr(bytes.find('\n') + 1))) << name;
  }
  const json last = stored("answers.json").back();
  expect_kept(last["output"], json_of(words(last["command"].get<std::string>()), last["status"]),
              machine_keys, "results.json");
  json_of(words("handout homework.yaml --out handout"), 0);
  for (const char* sheet : {"results/grades.csv", "results/upload.csv"})
    EXPECT_EQ(folder.read(sheet), read_file(release / "written" / sheet, mebibytes(1)));
  // Release 1.0.0 recorded no digests that judge reads, so its files are kept as if they had been edited.
  for (const char* page : {"results/index", "handout/index"}) {
    const std::string old = read_file(release / "written" / (page + std::string(".html")), mebibytes(1));
    const fs::path kept = here / (page + std::string(".edited-1.html"));
    EXPECT_EQ(read_or_empty(kept), release.filename() == "1.0.0" ? old : "") << page;
  }
  for (const fs::path& name : list_files(here))
    EXPECT_TRUE(release.filename() == "1.0.0" || !has_text(name.native(), ".edited")) << name;
}

TEST_P(ReleaseTest, AContestInSqliteGoesOn) {
  expect_contest_to_go_on("sqlite", {});
}

TEST_P(ReleaseTest, ABackupOfAContestGoesOn) {
  expect_contest_to_go_on(backed_up("sqlite"), {});
}

TEST_P(ReleaseTest, AContestInPostgresGoesOn) {
  const PostgresServer server;
  expect_contest_to_go_on("postgres", {"--database", restored(server, "postgres")});
}

INSTANTIATE_TEST_SUITE_P(Each, ReleaseTest,
                         ::testing::Values(Release{"1.0.0", 1}, Release{"1.1.0", 3}, Release{"1.2.0", 4}));

using StoredCourse = ReleaseTest;

TEST_P(StoredCourse, InSqliteGoesOn) {
  expect_course_to_go_on("course-sqlite", {});
}

TEST_P(StoredCourse, ABackupGoesOn) {
  expect_course_to_go_on(backed_up("course-sqlite"), {});
}

TEST_P(StoredCourse, ComesIntoASiteWhole) {
  copy(release / "course-sqlite/data", here / "data");
  json_of(words("move --data data --into site-data"), 0);
  folder.write("site.yaml", "courses: [course-with-exam.yaml]\nadmins: [head]\n");
  for (int start = 0; start < 2; ++start) {
    const Service server(command(words("serve site.yaml --data site-data --listen 127.0.0.1:0")));
    expect_same_course("course-sqlite", server.port(), list_folders(here / "site-data/courses").at(0));
  }
  const Strings generated = split(folder.read("data/passwords.csv"), "\n");
  EXPECT_THAT(split(folder.read("site-data/passwords.csv"), "\n"), ::testing::IsSupersetOf(generated));
}

TEST_P(StoredCourse, InPostgresGoesOn) {
  const PostgresServer server;
  expect_course_to_go_on("course-postgres", {"--database", restored(server, "course-postgres")});
}

INSTANTIATE_TEST_SUITE_P(Each, StoredCourse, ::testing::Values(Release{"1.1.0", 3}, Release{"1.2.0", 4}));

class StoredSite : public ReleaseTest {
 protected:
  void expect_site_to_go_on(const std::string& engine, const Strings& options) const {
    copy(fs::path(JUDGE_RELEASES) / "site", here / "site");
    copy(release / engine / "data", here / "data");
    Strings arguments = words("serve site/site.yaml --data data --listen 127.0.0.1:0");
    append(arguments, options);
    const Service server(command(arguments));
    const auto read = [&](const std::string& reader, const std::string& path) {
      return Visitor(server.port(), reader).get(path).body;
    };
    const json answers = stored(engine + "/api.json");
    ASSERT_THAT(answers, Not(IsEmpty()));
    for (const json& each : answers)
      expect_kept(each["answer"], json::parse(read(each["reader"], each["path"])), {}, each["path"]);
    EXPECT_THAT(read("bob", "/courses/first/submissions/3"), HasSubstr("Look at the last turn."));
    EXPECT_THAT(read("ann", "/courses/first/activities/paper/problems/fill"), HasSubstr("n += n"));
    EXPECT_THAT(read("cui", "/courses/first/announcements"), HasSubstr("The lab is in room 三."));
    EXPECT_THAT(read("head", "/lti/platforms"), HasSubstr("Example platform"));
    // One mark has yet to arrive.
    for (const char* text : {"Example class", "赵六", R"(arrived">0</td><td class="number">1<)"})
      EXPECT_TRUE(eventually([&] {
        return has_text(read("teacher", "/courses/first/teacher/platform"), text);
      })) << text;
  }
};

TEST_P(StoredSite, InSqliteGoesOn) {
  expect_site_to_go_on("site-sqlite", {});
}

TEST_P(StoredSite, InPostgresGoesOn) {
  const PostgresServer server;
  expect_site_to_go_on("site-postgres", {"--database", restored(server, "site-postgres")});
}

INSTANTIATE_TEST_SUITE_P(Each, StoredSite, ::testing::Values(Release{"1.2.0", 4}));

}  // namespace
}  // namespace judge::cli
