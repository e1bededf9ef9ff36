#include "testgen/test_data.hpp"

#include <fcntl.h>
#include <fmt/format.h>

#include <numeric>
#include <set>

#include "base/hash.hpp"
#include "base/written_files.hpp"
#include "problem/test_text.hpp"
#include "rules/library_names.hpp"

namespace judge::testgen {
namespace {

/// This file is not committed. For each test, it has a receipt (a hash of the sources and of the files that
/// they gave) and the files' digests. A test with a matching receipt need not be made again.
constexpr const char* kReceiptsFile = ".receipts";

std::string receipt(const std::string& fingerprint, const Digests& digests) {
  return sha256(fingerprint + digests.input + digests.answer);
}

/// Empty where a file is missing.
Digests digests_on_disk(const fs::path& folder, const std::string& name, const Cache& cache) {
  const auto digest = [&](const char* extension) {
    const Fd file = Fd::try_open(folder / (name + extension), O_RDONLY);
    return file ? cache.sha256_of(file) : "";
  };
  return {digest(".in"), digest(".ans")};
}

/// The digests of the files that judge is known to have written.
using Known = std::set<std::string>;

void remove_test(const fs::path& folder, const std::string& name, const Known& known, const Cache& cache) {
  const Digests found = digests_on_disk(folder, name, cache);
  std::error_code absent_or_in_use;
  if (known.contains(found.input)) fs::remove(folder / (name + ".in"), absent_or_in_use);
  if (known.contains(found.answer)) fs::remove(folder / (name + ".ans"), absent_or_in_use);
  if (has_text(name, "/")) fs::remove((folder / name).parent_path(), absent_or_in_use);
}

void take_stock(TestData& data, const Problem& problem, const Engine& engine, const fs::path& folder) {
  data.tests.resize(problem.tests.size());
  parallel_for(engine.parallelism.jobs, problem.tests.size(), [&](std::size_t, std::size_t index) {
    const TestSource& test = problem.tests[index];
    data.tests[index] = {{problem.ready_made ? test.input : folder / (test.name + ".in"), engine.cache},
                         {problem.ready_made ? test.answer : folder / (test.name + ".ans"), engine.cache},
                         &test};
  });
  std::string listing;
  for (const Test& test : data.tests) {
    listing += fmt::format("{1}  {0}.in\n{2}  {0}.ans\n", test.source->name, test.input.sha256(),
                           test.answer.sha256());
  }
  data.sha256 = sha256(listing);
}

/// New files wait here until every test is made. Only the holder of the problem's lock uses it.
class Staging {
 public:
  explicit Staging(fs::path folder) : folder_(std::move(folder)), path_(folder_ / ".staging") {}
  Staging(const Staging&) = delete;
  Staging& operator=(const Staging&) = delete;
  ~Staging() {
    std::error_code absent_or_in_use;
    fs::remove_all(path_, absent_or_in_use);
    fs::remove(folder_, absent_or_in_use);
  }

  /// A file that would not change is left alone, as others may be judging with it.
  void add(const std::string& name, const Fd& file, bool changes) {
    if (!changes) return;
    write_atomically(path_ / name, [&](const Fd& copy) { copy.copy_from(file); });
    const std::lock_guard lock(mutex_);
    names_.push_back(name);
  }

  /// Returns where it has kept the files that someone else had put in the way.
  Strings commit(const Known& known) const {
    Strings kept;
    for (const std::string& name : names_) {
      const fs::path target = folder_ / name;
      const Fd present = Fd::try_open(target, O_RDONLY);
      if (present && !known.contains(sha256(present)))
        kept.push_back(keep_as_edited(target, target.parent_path()));
      fs::create_directories(target.parent_path());
      fs::rename(path_ / name, target);
    }
    return kept;
  }

 private:
  fs::path folder_;
  fs::path path_;
  std::mutex mutex_;
  Strings names_;
};

void update_folder(TestData& data, ProblemPrograms& programs, const fs::path& folder,
                   const Generation& generation) {
  const Problem& problem = programs.problem();
  const Engine& engine = programs.engine();
  const Manifest old = Manifest::read(folder / kManifestFile).value_or(Manifest());
  Manifest manifest{generation.seed.value_or(old.seed), {}, problem.choice};
  const TestMaker maker(programs, manifest.seed, old);

  const std::string old_receipts = read_or_empty(folder / kReceiptsFile);
  const Strings listed = words(old_receipts);
  Known vouched(listed.begin(), listed.end());
  for (const auto& [name, before] : old.tests) vouched.insert({before.input, before.answer});
  Strings fingerprints;
  std::vector<Digests> digests;
  std::vector<std::size_t> stale;
  for (std::size_t index = 0; index < problem.tests.size(); ++index) {
    fingerprints.push_back(maker.fingerprint(index));
    digests.push_back(digests_on_disk(folder, problem.tests[index].name, engine.cache));
    if (generation.everything || !vouched.contains(receipt(fingerprints.back(), digests.back())))
      stale.push_back(index);
  }

  Staging staging(folder);
  maker.make(stale, [&](std::size_t index, const Fd& input, const Fd& answer) {
    const Digests before = std::exchange(digests[index], {sha256(input), sha256(answer)});
    staging.add(problem.tests[index].name + ".in", input, before.input != digests[index].input);
    staging.add(problem.tests[index].name + ".ans", answer, before.answer != digests[index].answer);
  });
  data.kept = staging.commit(vouched);
  data.seed = manifest.seed;
  data.generated = stale.size();

  std::string receipts;
  for (std::size_t index = 0; index < problem.tests.size(); ++index) {
    manifest.tests[problem.tests[index].name] = digests[index];
    receipts += fmt::format("{} {} {}\n", receipt(fingerprints[index], digests[index]), digests[index].input,
                            digests[index].answer);
  }
  for (const auto& [name, before] : old.tests) {
    if (!manifest.tests.contains(name)) {
      remove_test(folder, name, vouched, engine.cache);
    } else if (manifest.tests[name] != before) {
      ++data.changed;
    }
  }
  if (manifest != old) write_atomically(folder / kManifestFile, manifest.text());
  if (receipts != old_receipts) write_atomically(folder / kReceiptsFile, receipts);
}

/// Otherwise a slip in its name would leave it unchecked.
void require_compared_files(const TestData& data, const Problem& problem) {
  Strings unseen = problem.compared_files;
  for (auto test = data.tests.begin(); test != data.tests.end() && !unseen.empty(); ++test) {
    for (const auto& [name, bytes] : parts_of(test->answer.open().contents()).named) std::erase(unseen, name);
  }
  if (!unseen.empty())
    throw BadTest(fmt::format("{}: compare_files has {}, which the reference writes on no test", problem.id,
                              unseen.front()));
}

void add_words(Vocabulary& vocabulary, const std::string& answer, const Problem& problem) {
  TextParts parts = problem.packs_answers() ? parts_of(answer) : TextParts{answer};
  parts.named.erase(kExitStatusPart);
  vocabulary.add(parts.lead);
  for (const auto& [name, text] : parts.named) vocabulary.add(text);
}

}  // namespace

TestData prepare_test_data(ProblemPrograms& programs, const fs::path& folder, const Generation& generation) {
  TestData data;
  if (programs.problem().has_only_questions()) return data;
  Engine& engine = programs.engine();
  // A stored problem is ready made, and must go on being judged as it was accepted.
  if (!programs.problem().ready_made)
    rules::require_known_names(programs.problem(), engine.languages, engine.builder, engine.host,
                               engine.cache);
  const Fd lock = lock_exclusively(programs.problem().folder);
  if (!programs.problem().ready_made) update_folder(data, programs, folder, generation);
  take_stock(data, programs.problem(), programs.engine(), folder);
  require_compared_files(data, programs.problem());
  if (programs.problem().comparison.kind == Comparison::Kind::values) {
    Vocabulary vocabulary;
    for (const Test& test : data.tests)
      add_words(vocabulary, load_test_file(test.answer.open(), programs.problem()).contents(),
                programs.problem());
    data.vocabulary_sha256 = sha256(to_string(vocabulary));
    programs.set_vocabulary(std::move(vocabulary));
  }
  return data;
}

Strings check_test_data(ProblemPrograms& programs, const fs::path& folder, std::optional<std::int64_t> seed) {
  const Problem& problem = programs.problem();
  if (problem.ready_made || problem.has_only_questions()) return {};
  const Fd lock = lock_exclusively(problem.folder);
  std::optional<Manifest> manifest = Manifest::read(folder / kManifestFile);
  if (!manifest) return {"there is no manifest yet"};

  std::vector<std::size_t> all(problem.tests.size());
  std::iota(all.begin(), all.end(), 0);
  std::vector<Digests> fresh(all.size());
  TestMaker(programs, seed.value_or(manifest->seed), *manifest)
      .make(all, [&](std::size_t index, const Fd& input, const Fd& answer) {
        fresh[index] = {sha256(input), sha256(answer)};
      });

  Strings differences;
  for (const std::size_t index : all) {
    const std::string& name = problem.tests[index].name;
    const auto listed = manifest->tests.extract(name);
    const Digests stored = digests_on_disk(folder, name, programs.engine().cache);
    const auto altered = [](const std::string& found, const std::string& wanted) {
      return !found.empty() && found != wanted;
    };
    if (!listed) {
      differences.push_back(name + " is not in the manifest");
    } else if (listed.mapped() != fresh[index]) {
      differences.push_back(fmt::format("{} now has another {}", name,
                                        listed.mapped().input != fresh[index].input ? "input" : "answer"));
    } else if (altered(stored.input, fresh[index].input) || altered(stored.answer, fresh[index].answer)) {
      differences.push_back(name + " has been altered on disk");
    }
  }
  for (const auto& [name, digests] : manifest->tests)
    differences.push_back(name + " is in the manifest but not in the problem");
  return differences;
}

}  // namespace judge::testgen
