#pragma once

// The search for an input on which one program fails, or runs out of time.
//
// The program gets probes of its own. It is tried on all that the exploration has kept, and then on edits of
// those inputs, under its own guidance: so the search also climbs towards the inputs on which it takes most
// steps. Last come the largest inputs, and those on which it had to be stopped.

#include <mutex>

#include "search/exploration.hpp"

namespace judge::search {

struct Catch {
  Specimen specimen;
  Judgement failure;
};

/// Threads may share one. What it finds for a program does not depend on the others.
class Hunt {
 public:
  /// Nothing else may use `explored` while a search is under way.
  Hunt(Exploration& explored, std::uint64_t seed);

  /// Edits up to `runs` inputs. The real build has failed the one that is returned twice running.
  std::optional<Catch> run(const toolchain::Submission& submission, const toolchain::Program& program,
                           std::size_t runs);
  /// Only tries the real build on those of the kept inputs that are `likely` to show a failure.
  std::optional<Catch> try_kept(const toolchain::Program& program,
                                const std::function<bool(const Specimen&)>& likely);

  /// Whether an input from elsewhere would be a fair test.
  bool confirms(const std::string& input);

  std::size_t kept() const { return kept_.size(); }

 private:
  class Chase;

  std::unique_ptr<Exploration> borrow();
  void give_back(std::unique_ptr<Exploration> exploration);

  Exploration& explored_;
  std::uint64_t seed_;
  /// Shortest first.
  std::vector<const Specimen*> kept_;
  std::mutex mutex_;
  std::vector<std::unique_ptr<Exploration>> idle_;
};

}  // namespace judge::search
