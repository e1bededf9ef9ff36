#include "course/papers.hpp"

#include "base/hash.hpp"
#include "base/refusal.hpp"
#include "base/unicode.hpp"

namespace judge::course {
namespace {

/// By the ids of problems: the position of their draw.
using DrawOwners = std::map<std::string, std::size_t>;

std::string key_of_rule(const marks::DrawRule& rule) {
  std::set<std::string> tags;
  for (const std::string& tag : rule.tags) tags.insert(folded(tag));
  return fmt::format("{},{}", rule.level, join({tags.begin(), tags.end()}, ","));
}

bool suits(const BankEntry& entry, const marks::DrawRule& rule) {
  return entry.fault.empty() && (rule.level == 0 || entry.labels.level == rule.level) &&
         std::ranges::all_of(rule.tags, [&](const std::string& tag) { return entry.labels.has_tag(tag); });
}

/// The problems that each draw may pick now.
std::vector<Strings> pools_of(const std::vector<Draw>& draws, const std::vector<BankEntry>& bank,
                              const std::set<std::string>& fixed, const DrawOwners& owners) {
  std::vector<std::pair<const BankEntry*, std::vector<std::size_t>>> takers;
  for (const BankEntry& entry : bank) {
    std::vector<std::size_t> found;
    for (std::size_t at = 0; at < draws.size() && !fixed.contains(entry.id); ++at) {
      if (suits(entry, draws[at].rule) && (!owners.contains(entry.id) || owners.at(entry.id) == at))
        found.push_back(at);
    }
    if (!found.empty()) takers.emplace_back(&entry, std::move(found));
  }
  std::ranges::stable_sort(takers, {}, [](const auto& each) { return each.second.size(); });
  std::vector<Strings> pools(draws.size());
  for (const auto& [entry, found] : takers) {
    const auto supply = [&](std::size_t at) {
      return static_cast<double>(pools[at].size()) / draws[at].rule.count;
    };
    pools[*std::ranges::min_element(found, {}, supply)].push_back(entry->id);
  }
  return pools;
}

void fill_picks(Draw& draw, const Strings& pool, const std::vector<const Account*>& students,
                const Activity& activity) {
  std::map<std::string, int> taken;
  for (const Account* student : students) {
    for (const std::string& id : activity.is_for(*student) ? draw.picks[student->username] : Strings())
      ++taken[id];
  }
  struct Entry {
    const std::string* id;
    int uses;
    std::uint64_t lot;
  };
  std::vector<Entry> entries;
  entries.reserve(pool.size());
  for (const std::string& id : pool)
    entries.push_back({&id, taken[id], first_bits_of(sha256(activity.id + "/" + id))});
  for (const Account* student : students) {
    Strings& picks = draw.picks[student->username];
    const std::uint64_t own = first_bits_of(sha256(student->username));
    const auto rank = [&](const Entry& each) {
      return std::tuple(contains(picks, *each.id), each.uses, (each.lot ^ own) * 0x9e3779b97f4a7c15U);
    };
    while (std::ssize(picks) < draw.rule.count) {
      const auto best = std::ranges::min_element(entries, {}, rank);
      refuse_unless(best != entries.end() && !contains(picks, *best->id), Refusal::Kind::invalid,
                    tr("{} cannot draw {}. Problems that match, and that the paper has no other use for: {}.",
                       activity.id, describe(draw.rule), pool.size()));
      picks.push_back(*best->id);
      ++best->uses;
    }
  }
}

bool is_sitting_of(const Activity& one, const Activity& other) {
  if (!other.exam) return false;
  const bool overlaps = one.opens && other.opens && one.opens <= other.closes.value_or(Moment::max()) &&
                        other.opens <= one.closes.value_or(Moment::max());
  return overlaps || one.is_akin_to(other);
}

}  // namespace

Message describe(const marks::DrawRule& rule) {
  Message which = rule.tags.empty() ? tr("any tags") : join_list(rule.tags);
  if (rule.level > 0) which = tr("{}, level {}", which, rule.level);
  return tr("{} from the bank ({})", rule.count, which);
}

std::vector<Draw> draw_papers(Course& course, const Activity& activity,
                              const std::vector<marks::DrawRule>& rules, const std::vector<BankEntry>& bank,
                              const std::set<std::string>& fixed, const std::set<std::string>& kept) {
  std::set<std::string> usable = kept;
  for (const BankEntry& entry : bank) usable.insert(entry.id);
  std::vector<Draw> draws;
  Strings keys;
  DrawOwners owners;
  for (const marks::DrawRule& rule : rules) {
    std::string key = activity.id + "/" + key_of_rule(rule);
    while (contains(keys, key)) key += ',';
    Draw& draw = draws.emplace_back(Draw{rule, course.picks[keys.emplace_back(key)]});
    for (auto& [username, picks] : draw.picks) {
      picks.resize(std::min(picks.size(), static_cast<std::size_t>(rule.count)));
      std::erase_if(picks, [&](const std::string& id) {
        return !usable.contains(id) || fixed.contains(id) ||
               owners.emplace(id, draws.size() - 1).first->second != draws.size() - 1;
      });
    }
  }
  // A make-up may open it to anyone. Those for whom it is set come first, so that their spread is even.
  std::vector<const Account*> students;
  for (const Account& each : course.people) {
    if (each.is_student()) students.push_back(&each);
  }
  std::ranges::stable_partition(students, [&](const Account* each) { return activity.is_for(*each); });
  const std::vector<Strings> pools = pools_of(draws, bank, fixed, owners);
  for (std::size_t at = 0; at < draws.size(); ++at) {
    fill_picks(draws[at], pools[at], students, activity);
    course.picks[keys[at]] = draws[at].picks;
  }
  return draws;
}

std::vector<const Account*> left_without_a_paper(const Course& course, const Activity& exam) {
  std::vector<const Account*> left;
  std::set<std::string> sections{""};
  for (const Account& student : course.people) {
    if (!exam.exam || !exam.replaces.empty() || !student.is_student()) continue;
    const bool has_paper = contains(exam.replaced_for, student.username) ||
                           std::ranges::any_of(course.activities, [&](const Activity& each) {
                             return is_sitting_of(exam, each) && each.is_for(student);
                           });
    if (exam.is_for(student)) sections.insert(student.section());
    if (!has_paper) left.push_back(&student);
  }
  std::erase_if(left, [&](const Account* each) { return !sections.contains(each->section()); });
  return left;
}

}  // namespace judge::course
