#pragma once

#include <deque>
#include <unordered_map>

#include "search/breeder.hpp"

namespace judge::search {

/// Keeps the inputs that show something new, and says which of them to edit next.
class Guide {
 public:
  struct Parent {
    const Specimen* specimen = nullptr;
    std::optional<Nudge> nudge{};
  };

  /// Keeps it if few others have one of its traits, if it brings a comparison's sides nearer than any has, or
  /// if it takes more steps or has a greater or a smaller answer.
  void consider(Specimen specimen, const std::vector<variants::ProbeReading>& readings);
  Specimen& keep(Specimen specimen) { return kept_.emplace_back(std::move(specimen)); }

  /// Those with rare traits are likelier. Given a `probe`, it is one that passed it. Nothing if none can be
  /// edited.
  std::optional<Parent> pick(Random& random, std::optional<std::size_t> probe = {}) const;

  std::deque<Specimen>& kept() { return kept_; }
  /// How many inputs it has considered since one led the program somewhere new.
  std::size_t since_progress() const { return since_progress_; }

 private:
  struct Holders {
    std::size_t met = 0;
    /// Those that can be edited.
    std::vector<std::size_t> kept{};
  };
  /// The input that came nearest to one comparison's boundary, from one side.
  struct Lead {
    std::size_t specimen = 0;
    Nudge nudge{};
  };

  std::optional<Parent> pick_lead(Random& random, std::optional<std::size_t> probe) const;
  bool note_traits(const Specimen& specimen);
  bool note_leads(const Specimen& specimen, const std::vector<variants::ProbeReading>& readings);
  bool note_records(const Specimen& specimen);

  std::deque<Specimen> kept_;
  std::unordered_map<Trait, Holders, Trait::Hash> holders_;
  std::map<Trait::Kind, std::size_t> variety_;
  /// The traits that have a holder to edit.
  std::vector<Trait> steering_;
  std::map<std::pair<std::size_t, bool>, Lead> leads_;
  std::map<std::size_t, std::vector<std::size_t>> by_probe_;
  std::vector<double> records_;
  std::vector<std::size_t> record_holders_;
  std::size_t since_progress_ = 0;
};

/// What makes an input extreme: each is to be as great as it can.
std::vector<double> measures_of(const Specimen& specimen);

}  // namespace judge::search
