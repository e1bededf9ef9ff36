#include "cli/session.hpp"

#include <fmt/format.h>
#include <sys/resource.h>
#include <unistd.h>

#include "base/encoding.hpp"
#include "base/hash.hpp"
#include "base/message.hpp"
#include "formats/format_table.hpp"
#include "grade/time_limit.hpp"
#include "problem/native_format.hpp"
#include "problem/test_plan.hpp"
#include "search/choice.hpp"
#include "testgen/unit_run.hpp"

namespace judge::cli {
namespace {

constexpr std::int64_t kMostJobs = 256;

sandbox::Isolation parse_isolation(const std::string& text) {
  Strings names;
  for (const sandbox::Isolation isolation : sandbox::kConfiningIsolations) {
    if (facts(isolation).name == lowercase(text)) return isolation;
    names.emplace_back(facts(isolation).name);
  }
  throw InputError("there is no sandbox " + in_quotes(text) + suggestion(text, names));
}

/// "bank.xml#3" is a path and a choice, unless there is a file of that name.
std::pair<std::string, std::string> split_choice(const std::string& typed) {
  const std::size_t mark = typed.rfind('#');
  std::error_code unreachable;
  if (mark == std::string::npos || fs::exists(typed, unreachable)) return {typed, ""};
  return {typed.substr(0, mark), typed.substr(mark + 1)};
}

std::optional<Workspace> choose_workspace(const Options& options, const Strings& problems) {
  if (options.workspace) return Workspace::open(*options.workspace);
  std::optional<Workspace> around = Workspace::find(fs::current_path());
  if (problems.empty()) return around;
  std::optional<Workspace> own =
      Workspace::of_problem(find_problem_path(split_choice(problems.front()).first, around));
  return own ? own : around;
}

/// Empty if there is none.
fs::path own_language_file(const Options& options, const std::optional<Workspace>& workspace) {
  fs::path file = options.languages_file.value_or(workspace ? workspace->languages() : fs::path());
  return fs::exists(file) && !fs::is_empty(file) ? file : fs::path();
}

std::vector<fs::path> language_files(const Installation& installation, const fs::path& own) {
  std::vector<fs::path> files{installation.languages()};
  if (!own.empty()) files.push_back(own);
  return files;
}

/// About the first of a problem's files that is read in an encoding which nobody named.
std::optional<Message> guess_about(const Problem& problem, const Options& options) {
  const auto start_of = [](const fs::path& path) {
    const std::string head = read_start(path, kibibytes(64));
    return head.size() < kibibytes(64).size() ? head : head.substr(0, head.rfind('\n') + 1);
  };
  if (problem.raw_bytes) return std::nullopt;
  if (!problem.test_encoding.empty() && !problem.names_test_encoding && !options.test_encoding) {
    for (const TestSource& test : problem.tests) {
      for (const fs::path& file : {test.input, test.answer}) {
        const std::string bytes = start_of(file);
        if (is_legacy_text(bytes))
          return guess_notice(printable(file.native()), bytes, problem.test_encoding,
                              "--test-encoding or problem.yaml");
      }
    }
  }
  std::vector<fs::path> files{problem.folder / "problem.yaml"};
  for (const Statement& statement : problem.statements) files.push_back(statement.file);
  for (const auto& [role, file] : problem.programs) files.push_back(file);
  for (const fs::path& file : files) {
    if (auto notice = guess_notice(printable(file.native()), start_of(file), "")) return notice;
  }
  return std::nullopt;
}

bool can_create_in(fs::path folder) {
  while (access(folder.c_str(), F_OK) != 0 && folder.has_relative_path()) folder = folder.parent_path();
  return access(folder.c_str(), W_OK) == 0;
}

/// Each job holds a few dozen descriptors, and the usual soft limit is 1024.
void allow_many_files() {
  rlimit limit{};
  getrlimit(RLIMIT_NOFILE, &limit);
  limit.rlim_cur = std::max(limit.rlim_cur, std::min<rlim_t>(limit.rlim_max, 16384));
  setrlimit(RLIMIT_NOFILE, &limit);
}

}  // namespace

std::int64_t parse_integer(const std::string& text, std::int64_t low, std::int64_t high) {
  const auto value = parse_number<std::int64_t>(text);
  if (value && *value >= low && *value <= high) return *value;
  throw InputError(fmt::format("expected a whole number from {} to {}, not {}", low, high, in_quotes(text)));
}

Strings Options::running_arguments() const {
  Strings arguments;
  if (isolation) arguments = {"--sandbox", std::string(facts(*isolation).name)};
  if (no_sandbox) arguments = {"--no-sandbox"};
  if (no_shortcuts) arguments.emplace_back("--no-shortcuts");
  return arguments;
}

void Options::look_for_workspace_around(const fs::path& file) {
  std::error_code unreachable;
  if (workspace || !fs::exists(file, unreachable)) return;
  if (const auto around = Workspace::find(fs::absolute(file).parent_path())) workspace = around->root();
}

void Options::declare_basics(Arguments& arguments) {
  arguments.text("--workspace", "DIR", "The workspace; by default, the one around the current folder",
                 workspace);
  arguments.flag("--json", json, "Print one JSON document");
}

void Options::declare_running(Arguments& arguments) {
  declare_basics(arguments);
  arguments.option("-j,--jobs", "N", "Programs at a time; by default, one for each physical core",
                   [this](const std::string& text) { jobs = parse_integer(text, 1, kMostJobs); });
  arguments.option("--sandbox", "KIND",
                   "cgroup, namespaces or landlock; by default, the strongest that works",
                   [this](const std::string& text) { isolation = parse_isolation(text); });
  arguments.flag("--no-sandbox", no_sandbox, "Run programs unconfined; only for ones that you trust");
  arguments.flag("--no-shortcuts", no_shortcuts,
                 "Compile plainly, with a new sandbox for each program; slower");
}

void Options::declare_limits(Arguments& arguments) {
  arguments.option("--time-limit", "TIME", "In place of the problem's, such as 1.5s",
                   [this](const std::string& text) { time_limit = parse_time_limit(text); });
  arguments.option("--memory-limit", "SIZE", "In place of the problem's, such as 64MiB",
                   [this](const std::string& text) { memory_limit = parse_memory_limit(text); });
  arguments.option("--output-limit", "SIZE", "In place of the problem's, such as 64MiB",
                   [this](const std::string& text) { output_limit = parse_size(text); });
  arguments.option("--test-encoding", "NAME", "The test files' encoding, such as gbk; by default, detected",
                   [this](const std::string& text) { test_encoding = parse_encoding(text); });
  arguments.option("--read-as", "FORMAT", "For a bare folder of tests: plain, luogu, hustoj or hydro",
                   [this](const std::string& text) {
                     read_as = formats::parse_format(
                         text, [](const formats::FormatRow& row) { return row.is_flat; });
                   });
}

void Options::declare_locale(Arguments& arguments) {
  arguments.option("--locale", "en|zh", "The language of the report; by default, the system's",
                   [this](const std::string& text) {
                     locale_is_chinese = lowercase(text).starts_with("zh");
                     if (!*locale_is_chinese && !lowercase(text).starts_with("en"))
                       throw InputError("expected en or zh, not " + in_quotes(text));
                   });
}

bool Options::chinese() const {
  std::string locale;
  for (const char* name : {"LC_ALL", "LC_MESSAGES", "LANG"}) {
    if (locale.empty()) locale = environment_variable(name);
  }
  return locale_is_chinese.value_or(locale.starts_with("zh"));
}

void Options::declare_seed(Arguments& arguments, const std::string& help) {
  arguments.option("--seed", "N", help,
                   [this](const std::string& text) { seed = parse_integer(text, 0, INT64_MAX); });
}

void Options::declare_language(Arguments& arguments, const std::string& help) {
  arguments.text("--language", "ID", help, language);
}

Session::Session(Options options, const Strings& problems)
    : options_(std::move(options)),
      workspace_(choose_workspace(options_, problems)),
      languages_(language_files(installation_, own_language_file(options_, workspace_))),
      own_languages_(read_or_empty(own_language_file(options_, workspace_))) {
  if (options_.no_sandbox && options_.isolation)
    throw InputError("--sandbox and --no-sandbox contradict each other");
  if (options_.no_sandbox) options_.isolation = sandbox::Isolation::none;
}

void Session::say(std::string_view text) {
  if (!options_.json) terminal_.print(text);
}

void Session::answer(const report::Json& fields) {
  report::Json document{{"format", report::kJsonFormat}};
  document.update(fields);
  if (options_.json) terminal_.print(report::serialise(document));
}

void Session::use_languages(const std::string& yaml) {
  const TemporaryFolder folder;
  std::vector<fs::path> files{installation_.languages()};
  if (!yaml.empty()) write_atomically(files.emplace_back(folder.path() / "languages.yaml"), yaml);
  languages_ = toolchain::Languages(files);
  own_languages_ = yaml;
}

const toolchain::Language* Session::language() const {
  return options_.language.empty() ? nullptr : &languages_.named(options_.language);
}

const Workspace& Session::workspace() const {
  if (!workspace_)
    throw InputError(
        "there is no workspace here; name one with --workspace DIR, or make one with `judge init DIR`");
  return *workspace_;
}

std::vector<formats::Listed> Session::list_problems(const std::string& typed,
                                                    formats::TestFolders test_folders) {
  const auto [path, wanted] = split_choice(typed);
  const formats::Catalogue catalogue(
      languages_.extensions(), [this] { return spare_folder("packages"); }, options_.read_as);
  std::vector<formats::Listed> listed = catalogue.list(
      find_problem_path(path, workspace_), wanted.empty() ? test_folders : formats::TestFolders::bank);
  if (wanted.empty()) return listed;
  Strings ids;
  for (const formats::Listed& each : listed) {
    if (lowercase(each.id) == lowercase(wanted)) return {each};
    ids.push_back(each.id);
  }
  const std::size_t number = parse_number<std::size_t>(wanted).value_or(0);
  if (number == 0 || number > listed.size())
    throw InputError(fmt::format("{} has no problem {}{}", path, in_quotes(wanted), suggestion(wanted, ids)));
  return {listed[number - 1]};
}

std::vector<formats::Listed> Session::list_problems(const Strings& typed) {
  std::vector<formats::Listed> listed;
  for (const std::string& name : typed.empty() ? workspace().problem_ids() : typed)
    append(listed, list_problems(name));
  if (listed.empty())
    throw InputError(workspace().root().string() + " has no problems yet; `judge new ID` makes one");
  return listed;
}

formats::Listed Session::find_problem(const std::string& typed) {
  const std::vector<formats::Listed> listed = list_problems(typed);
  if (listed.size() == 1) return listed.front();
  Strings ids;
  ids.reserve(listed.size());
  for (const formats::Listed& each : listed) ids.push_back(each.id);
  throw InputError(
      fmt::format("{0} holds {1} problems: {2}. Choose one by its id or number, as in \"{0}#{3}\"", typed,
                  ids.size(), printable(join(ids, ", "), 300), ids.front()));
}

Problem Session::read_stated(const formats::Listed& listed) {
  Problem problem = listed.read();
  if (problem.awaits_unit_tests) problem = testgen::with_unit_tests(engine(), std::move(problem));
  if (const std::optional<Message> notice = guess_about(problem, options_))
    terminal_.warn_once_in_a_while(options_.chinese() ? notice->zh : notice->en);
  if (problem.can_be_weighed())
    adopt(problem, testgen::Manifest::read(data_folder(problem) / testgen::kManifestFile)
                       .value_or(testgen::Manifest())
                       .choice);
  problem.limits.time = options_.time_limit.value_or(problem.limits.time);
  problem.limits.memory = options_.memory_limit.value_or(problem.limits.memory);
  problem.limits.output = options_.output_limit.value_or(problem.limits.output);
  problem.test_encoding = options_.test_encoding.value_or(problem.test_encoding);
  for (TestSource& test : problem.tests) {
    if (options_.time_limit) test.time_limit.reset();
    if (options_.memory_limit) test.memory_limit.reset();
  }
  if (options_.time_limit && problem.package) problem.package->time_rule.reset();
  return problem;
}

bool Session::choose_tests(Problem& problem, std::optional<std::int64_t> seed) {
  if (!problem.has_default_tests) return false;
  const std::optional<testgen::Manifest> manifest =
      testgen::Manifest::read(data_folder(problem) / testgen::kManifestFile);
  if (!seed) seed = manifest ? manifest->seed : 0;
  if (!search::needs_choice(problem, manifest, *seed)) return false;
  // The choice is kept, so it must not depend on this command's options.
  Problem own = problem;
  own.limits = read_native_problem(problem.folder, languages_.extensions()).limits;
  testgen::ProblemPrograms programs(engine(), std::move(own));
  search::Chosen chosen = search::choose_tests(programs, manifest, *seed);
  if (!chosen.warning.en.empty()) terminal_.warn(problem.id + ": " + chosen.warning.in(options_.chinese()));
  adopt(problem, std::move(chosen.choice));
  return !chosen.warning.en.empty();
}

Problem Session::read_problem(const formats::Listed& listed) {
  Problem problem = read_stated(listed);
  choose_tests(problem);
  if (problem.package && problem.package->time_rule)
    grade::measure_time_limit(engine(), problem, data_folder(problem));
  return problem;
}

Problem Session::read_problem(const std::string& typed) {
  Problem problem = read_problem(find_problem(typed));
  if (problem.has_only_questions()) throw InputError(problem.id + " is a set of questions, and has no tests");
  return problem;
}

fs::path Session::spare_folder(const std::string& purpose) {
  if (!spare_folder_ && !cache_.has_room_for(Bytes())) spare_folder_.emplace();
  return (spare_folder_ ? spare_folder_->path() : cache_.folder()) / purpose;
}

fs::path Session::data_folder(const Problem& problem) {
  if (problem.ready_made) return problem.folder;
  const std::optional<Workspace> own = Workspace::of_problem(problem.folder);
  fs::path usual = own ? own->test_data(problem.folder.filename()) : fs::path();
  if (own && can_create_in(usual)) return usual;

  fs::path folder = spare_folder("testdata") / sha256(problem.folder.native());
  // The workspace's manifest still gives the seed, and is what a check compares with.
  const std::string manifest = own ? read_or_empty(usual / testgen::kManifestFile) : "";
  if (!manifest.empty()) write_atomically(folder / testgen::kManifestFile, manifest);
  return folder;
}

fs::path Session::known_solutions_folder(const Problem& problem) {
  const std::optional<Workspace> own = Workspace::of_problem(problem.folder);
  return own ? own->known_solutions(problem.folder.filename()) : fs::path();
}

Engine& Session::engine() {
  if (engine_) return *engine_;
  allow_many_files();
  if (!shared_) {
    shared_ =
        std::make_shared<Engine::Shared>(installation_, cache_, options_.isolation, !options_.no_shortcuts);
    if (options_.no_sandbox)
      terminal_.warn("no sandbox: " + std::string(facts(sandbox::Isolation::none).weakness));
  }
  engine_ = std::make_unique<Engine>(installation_, languages_, shared_, own_languages_);
  if (workspace_) engine_->library.push_back(workspace_->library());
  engine_->parallelism.jobs = options_.jobs.value_or(engine_->parallelism.jobs);
  engine_->parallelism.progress = [this](std::string_view activity, std::size_t done, std::size_t total) {
    terminal_.progress(activity, done, total);
  };
  return *engine_;
}

}  // namespace judge::cli
