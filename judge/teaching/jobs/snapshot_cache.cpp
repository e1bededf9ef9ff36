#include "jobs/snapshot_cache.hpp"

#include "jobs/snapshot.hpp"

namespace judge::jobs {

LoadedProblem::LoadedProblem(Engine& engine, Problem problem)
    : programs_(engine, std::move(problem)), grader_(programs_, programs_.problem().folder) {
  grader_.data();
}

Fd LoadedProblem::input(std::size_t test) {
  return testgen::load_test_file(grader_.data().tests.at(test).input.open(), problem());
}

Fd LoadedProblem::answer(std::size_t test) {
  return testgen::load_test_file(grader_.data().tests.at(test).answer.open(), problem());
}

Invocation LoadedProblem::first_sample() {
  for (std::size_t test = 0; test < problem().tests.size() && problem().packs_inputs(); ++test) {
    if (problem().is_sample(test)) return invocation_of(problem(), input(test).contents());
  }
  return {};
}

const search::HiddenTests& LoadedProblem::hidden() {
  const std::lock_guard lock(hidden_mutex_);
  if (!hidden_inputs_) hidden_inputs_.emplace(grader_);
  return *hidden_inputs_;
}

const explain::MissedFailures& LoadedProblem::missed_failures() {
  const std::lock_guard lock(missed_mutex_);
  if (!missed_) missed_.emplace(programs_, std::vector<const toolchain::Submission*>(), 0);
  return *missed_;
}

SnapshotCache::SnapshotCache(Engine& engine, const fs::path& folder) : engine_(engine) {
  fs::create_directories(folder);
  fs::permissions(folder, fs::perms::owner_all);
  folder_ = fs::canonical(folder);
}

std::shared_ptr<LoadedProblem> SnapshotCache::get(const std::string& snapshot, const tables::Store& store) {
  std::unique_lock lock(mutex_);
  // Another process may have removed the files of a snapshot that has since come back into use.
  if (!fs::exists(folder_ / snapshot)) loaded_.erase(snapshot);
  if (const auto known = loaded_.find(snapshot); known != loaded_.end()) return known->second;
  // Fetching is slow, and must not hold up those who want another.
  lock.unlock();
  auto fetched =
      std::make_shared<LoadedProblem>(engine_, unpack_snapshot(snapshot, store, folder_, engine_.cache));
  lock.lock();
  return loaded_.emplace(snapshot, std::move(fetched)).first->second;
}

void SnapshotCache::keep_only(std::set<std::string> snapshots, const tables::Store& store) {
  for (std::string& needed : store.queue().snapshots()) snapshots.insert(std::move(needed));
  {
    const std::lock_guard lock(mutex_);
    std::erase_if(loaded_, [&](const auto& each) {
      return !snapshots.contains(each.first) && each.second.use_count() == 1;
    });
    for (const auto& [id, problem] : loaded_) snapshots.insert(id);
  }
  remove_other_snapshots(snapshots, store, folder_);
}

void SnapshotCache::follow(const tables::Store& store) {
  remove_dropped_snapshots(store, folder_);
  const std::lock_guard lock(mutex_);
  std::erase_if(loaded_, [&](const auto& each) { return !fs::exists(folder_ / each.first); });
}

}  // namespace judge::jobs
