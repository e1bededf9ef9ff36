#include "contest/shelf.hpp"

#include "contest/snapshot.hpp"

namespace judge::contest {

Shelved::Shelved(Engine& engine, Problem problem)
    : programs_(engine, std::move(problem)), grader_(programs_, programs_.problem().folder) {
  grader_.data();
}

Fd Shelved::input(std::size_t test) {
  return testgen::load_test_file(grader_.data().tests.at(test).input.open(), problem());
}

Fd Shelved::answer(std::size_t test) {
  return testgen::load_test_file(grader_.data().tests.at(test).answer.open(), problem());
}

const search::Secrets& Shelved::secrets() {
  const std::lock_guard lock(finding_);
  if (!secrets_) secrets_.emplace(grader_);
  return *secrets_;
}

Shelf::Shelf(Engine& engine, const fs::path& folder) : engine_(engine) {
  fs::create_directories(folder);
  fs::permissions(folder, fs::perms::owner_all);
  folder_ = fs::canonical(folder);
}

Shelved& Shelf::get(const std::string& snapshot, const store::Store& store) {
  std::unique_lock lock(looking_);
  if (const auto known = shelved_.find(snapshot); known != shelved_.end()) return *known->second;
  // Fetching is slow, and must not hold up those who want another.
  lock.unlock();
  auto fetched = std::make_unique<Shelved>(engine_, unpack_snapshot(snapshot, store, folder_, engine_.cache));
  lock.lock();
  return *shelved_.emplace(snapshot, std::move(fetched)).first->second;
}

}  // namespace judge::contest
