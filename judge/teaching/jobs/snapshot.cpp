#include "jobs/snapshot.hpp"

#include <fcntl.h>

#include "base/hash.hpp"
#include "grade/sound_program.hpp"
#include "jobs/problem_fields.hpp"

namespace judge::jobs {
namespace {

constexpr int kSnapshotFormat = 2;
constexpr std::string_view kPictureEndings = ".png .jpg .jpeg .gif .svg .webp .bmp";

/// Goes into the `judging` digest, under which results are stored. If it changed for a problem, every
/// submission to that problem would need a rejudge.
int digest_version(const Problem& problem) {
  const bool has_later_features = !problem.rules.empty() || problem.has_unit_tests() ||
                                  !problem.description.empty() ||
                                  problem.comparison.kind == Comparison::Kind::values;
  return has_later_features ? 2 : 1;
}

struct SnapshotIndex {
  /// Its paths start from the snapshot's folder.
  Problem problem{};
  /// The SHA-256 of each file, by its path.
  std::map<std::string, std::string> files{};
};

struct SnapshotFields : ProblemFields {
  using ProblemFields::fields;
  static void fields(SnapshotIndex& listing, auto visit) {
    visit("problem", listing.problem);
    visit("files", listing.files);
  }
};

/// Stores files, and gives each a place that keeps its name and its neighbours.
class Packer {
 public:
  Packer(const Problem& problem, const Cache& cache, const tables::Store& store)
      : problem_(problem),
        root_(problem.package ? problem.package->root : problem.folder),
        cache_(cache),
        store_(store) {}

  fs::path place_of(const fs::path& path) const {
    if (path.is_relative()) return path;
    if (is_within(path, root_)) return ("problem" / path.lexically_relative(root_)).lexically_normal();
    return "outside" / path.relative_path();
  }

  fs::path add_test(const testgen::TestFile& file) {
    fs::path place = "../tests/" + file.sha256();
    add_as(place, file.open());
    return place;
  }

  /// A file or a folder.
  void add(const fs::path& path) {
    for (const fs::path& name : list_files(path)) add(path / name);
    if (fs::is_regular_file(path)) add_as(place_of(path), Fd::open(path, O_RDONLY));
  }

  void add_all(const std::map<std::string, fs::path>& files) {
    for (const auto& [name, file] : files) add(file);
  }

  void add_program(const fs::path& program) {
    if (program.empty()) return;
    add(program);
    add_headers(program.parent_path());
  }

  void add_headers(const fs::path& folder) {
    if (!searched_.insert(folder).second) return;
    for (const fs::path& file : fs::directory_iterator(folder)) {
      if (!toolchain::is_header(file)) continue;
      problem_.require_inside(file);
      add(file);
    }
  }

  void add_library(const fs::path& folder) {
    for (const fs::path& name : list_files(folder)) {
      if (toolchain::is_header(name) || name.extension() == ".py")
        add_as("library" / name, Fd::open(folder / name, O_RDONLY));
    }
  }

  fs::path add_accepted(const fs::path& solution) {
    fs::path place = "accepted" / solution.filename();
    add_as(place, Fd::open(solution, O_RDONLY));
    return place;
  }

  void add_pictures() {
    for (const fs::path& name : list_files(root_)) {
      const bool is_picture = contains(words(kPictureEndings), lowercase(name.extension().native()));
      if (is_picture && is_within(fs::canonical(root_ / name), fs::canonical(root_))) add(root_ / name);
    }
  }

  std::string index_of(const Problem& problem, int format) const {
    return Record<SnapshotFields>([this](const fs::path& path) { return place_of(path); })
        .encode(SnapshotIndex{problem, files_}, format);
  }

 private:
  void add_as(const fs::path& place, const Fd& file) {
    const std::string digest = cache_.sha256_of(file);
    store_.put_file(digest, file);
    files_[place] = digest;
  }

  const Problem& problem_;
  fs::path root_;
  const Cache& cache_;
  const tables::Store& store_;
  std::map<std::string, std::string> files_;
  std::set<fs::path> searched_;
};

void add_programs(Packer& packer, const Problem& problem) {
  for (const auto& [role, program] : problem.programs) packer.add_program(program);
  std::set<fs::path> generators;
  for (const TestSource& test : problem.tests) {
    if (test.recipe && generators.insert(test.recipe->generator).second)
      packer.add_program(test.recipe->generator);
  }
  packer.add_all(problem.grader_files);
  packer.add_all(problem.unit_tests);
  packer.add_all(problem.data_files);
  if (problem.project) packer.add_all(problem.project->provided);
  for (const auto& [extension, wrapping] : problem.wrappings) {
    packer.add(wrapping.before);
    packer.add(wrapping.after);
  }
  if (!problem.package) return;
  const Package& package = *problem.package;
  for (const fs::path& program : package.validators) packer.add_program(program);
  for (const fs::path& program : package.more_checkers) packer.add_program(program);
  for (const fs::path& folder : package.include_folders) packer.add_headers(folder);
  for (const auto& [extension, files] : package.included) packer.add_all(files);
  packer.add_all(package.working_files);
}

SnapshotIndex read_index(const std::string& snapshot, const tables::Store& store,
                         Record<SnapshotFields>::Relocate locate = {}) {
  const Fd bytes = Fd::in_memory();
  store.get_file(snapshot, bytes);
  return Record<SnapshotFields>(std::move(locate)).decode<SnapshotIndex>(bytes.contents(), kSnapshotFormat);
}

void fetch(const std::string& digest, const fs::path& path, const tables::Store& store, const Cache& cache) {
  if (const Fd file = Fd::try_open(path, O_RDONLY); file && cache.sha256_of(file) == digest) return;
  // Fetch before writing. Inside write_atomically, a database outage would be reported as a failure to write.
  const Fd bytes = Fd::in_memory();
  store.get_file(digest, bytes);
  if (sha256(bytes) != digest) throw Error("the database's copy of " + path.string() + " is damaged");
  write_atomically(path, [&](const Fd& file) { file.copy_from(bytes); });
}

/// With those of the snapshots themselves.
std::set<std::string> digests_in(const std::set<std::string>& snapshots, const tables::Store& store) {
  std::set<std::string> digests = snapshots;
  for (const std::string& snapshot : snapshots) {
    if (!store.has_file(snapshot)) continue;
    for (const auto& [place, digest] : read_index(snapshot, store).files) digests.insert(digest);
  }
  return digests;
}

/// The caller holds the lock on `root`.
void keep_only_unpacked(const std::set<std::string>& digests, const fs::path& root) {
  for (const std::string& name : list_folders(root)) {
    if (name != "tests" && !digests.contains(name)) fs::remove_all(root / name);
  }
  for (const fs::path& name : list_files(root / "tests")) {
    if (!digests.contains(name)) fs::remove(root / "tests" / name);
  }
}

}  // namespace

ProblemEntry take_snapshot(grade::Grader& grader, const fs::path& library, const tables::Store& store) {
  testgen::ProblemPrograms& programs = grader.programs();
  const Problem& original = programs.problem();
  try {
    grader.data();
    programs.prepare({Role::checker, Role::interactor, Role::scorer});
    grade::require_sound_questions(programs);
  } catch (const Error& error) {
    throw InputError(original.id + ": " + error.what());
  }
  Packer packer(original, programs.engine().cache, store);
  Problem problem = original;
  for (std::size_t index = 0; index < problem.tests.size(); ++index) {
    problem.tests[index].input = packer.add_test(grader.data().tests[index].input);
    problem.tests[index].answer = packer.add_test(grader.data().tests[index].answer);
  }
  // Tests that were prepared are in UTF-8, whatever they were made from.
  if (!problem.ready_made) problem.test_encoding.clear();
  problem.ready_made = true;
  problem.library = "library";
  if (!problem.has_only_questions()) packer.add_library(library);
  add_programs(packer, problem);

  Problem judged = problem;
  judged.title = {};
  judged.statements.clear();
  judged.attachments.clear();
  judged.accepted.clear();
  const std::string judging = sha256(packer.index_of(judged, digest_version(judged)));

  for (const Statement& statement : problem.statements) packer.add(statement.file);
  packer.add_pictures();
  packer.add_all(problem.attachments);
  for (auto& [name, solution] : problem.accepted) solution = packer.add_accepted(solution);
  const std::string listing = packer.index_of(problem, kSnapshotFormat);
  store.put_file(sha256(listing), Fd::in_memory(listing));
  return {problem.id,
          {sha256(listing), judging, problem.title, problem.max_score(), problem.limits.time,
           static_cast<std::int64_t>(problem.result_count()), problem.questions.has_value()}};
}

ProblemEntry snapshot_for_own_work(const tables::Store& store) {
  const Problem problem{.id = kOwnWorkId,
                        .folder = "problem",
                        .title = tr("Questions about your own program"),
                        .groups = {{std::string(kDefaultGroup), 100, Group::Scoring::sum}},
                        .ready_made = true,
                        .questions = QuestionSet{.origin = QuestionSet::Origin::own_work}};
  const std::string listing = Record<SnapshotFields>().encode(SnapshotIndex{problem}, kSnapshotFormat);
  store.put_file(sha256(listing), Fd::in_memory(listing));
  return {problem.id, {sha256(listing), kOwnWorkId, problem.title, problem.max_score(), {}, 0, true}};
}

bool only_adds_solutions(const std::string& plain, const std::string& fuller, const tables::Store& store) {
  SnapshotIndex index = read_index(fuller, store);
  for (const auto& [name, place] : std::exchange(index.problem.accepted, {})) index.files.erase(place);
  const Record<SnapshotFields> record;
  return record.encode(index, kSnapshotFormat) == record.encode(read_index(plain, store), kSnapshotFormat);
}

Problem unpack_snapshot(const std::string& snapshot, const tables::Store& store, const fs::path& root,
                        const Cache& cache) {
  const fs::path folder = root / snapshot;
  const auto locate = [&](const fs::path& place) {
    fs::path path = (folder / place / "").lexically_normal().parent_path();
    if (!is_within(path, root)) throw Error("a stored problem names a file outside itself");
    return path;
  };
  const Fd lock = lock_exclusively(root);
  SnapshotIndex listing = read_index(snapshot, store, locate);
  for (const auto& [place, digest] : listing.files) fetch(digest, locate(place), store, cache);
  fs::create_directories(listing.problem.folder);
  for (const fs::path& each : listing.problem.package.value_or(Package()).include_folders)
    fs::create_directories(each);
  return std::move(listing.problem);
}

void remove_other_snapshots(const std::set<std::string>& kept, const tables::Store& store,
                            const fs::path& root) {
  const std::set<std::string> digests = digests_in(kept, store);
  store.keep_only_files(digests);
  const Fd lock = lock_exclusively(root);
  keep_only_unpacked(digests, root);
}

void remove_dropped_snapshots(const tables::Store& store, const fs::path& root) {
  const Fd lock = lock_exclusively(root);
  std::set<std::string> kept;
  for (const std::string& name : list_folders(root)) {
    if (store.has_file(name)) kept.insert(name);
  }
  keep_only_unpacked(digests_in(kept, store), root);
}

}  // namespace judge::jobs
