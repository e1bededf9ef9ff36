#include "report/copies.hpp"

#include <span>

#include "base/encoding.hpp"
#include "intake/download.hpp"
#include "report/listing.hpp"
#include "similarity/partition.hpp"

namespace judge::report {
namespace {

/// Of each kind. The others are counted.
constexpr int kMostTraitsTold = 2;

Message describe_trait(const similarity::Trait& trait) {
  using enum similarity::Feature::Kind;
  const Message text = quotation(trait.text);
  const std::map<similarity::Feature::Kind, Message> sentences{
      {comment, tr("Both have the comment {}.", text)},
      {message, tr("Both have the text {}.", printable(trait.text, 80))},
      {spacing, tr("Both have the same odd spacing in a line such as {}.", text)},
      {word, tr("Both have the spelling {}.", text)},
      {wrong_output, tr("Both print the same wrong answer on the test {}.", printable(trait.text))}};
  const Message others =
      trait.authors > 2 ? tr("Others who do: {}.", trait.authors - 2) : tr("Nobody else does.");
  return tr("{} {}", sentences.at(trait.kind), others);
}

void add_traits(const std::vector<similarity::Trait>& traits, std::vector<Message>& evidence) {
  std::map<similarity::Feature::Kind, int> told;
  int untold = 0;
  for (const similarity::Trait& trait : traits) {
    if (++told[trait.kind] <= kMostTraitsTold)
      evidence.push_back(describe_trait(trait));
    else
      ++untold;
  }
  if (untold > 0) evidence.push_back(tr("Further rare things of these kinds that both have: {}.", untold));
}

const toolchain::Language* language_of(const fs::path& file, const toolchain::Languages& languages) {
  return languages.of_file(intake::source_name(file.native(), languages));
}

}  // namespace

std::vector<fs::path> earlier_programs_in(const fs::path& folder, const toolchain::Languages& languages) {
  std::vector<fs::path> files = list_files(folder);
  std::erase_if(files, [&](const fs::path& file) { return language_of(file, languages) == nullptr; });
  return files;
}

CopySearch::CopySearch(const Problem& problem, const std::vector<fs::path>& starters, TimeZone zone)
    : problem_(problem.id), title_(problem.title), zone_(std::move(zone)) {
  std::vector<fs::path> files = starters;
  for (const auto& [name, file] : problem.attachments) files.push_back(file);
  for (const auto& [name, file] : problem.grader_files) files.push_back(file);
  // A statement may hold code to start from.
  for (const Statement& statement : problem.statements) files.push_back(statement.file);
  for (const fs::path& file : files) {
    if (fs::file_size(file) > kLongestCompared.size()) continue;
    const std::string text = with_unix_newlines(to_utf8(read_file(file, kLongestCompared)));
    using enum syntax::Grammar;
    for (const syntax::Grammar each : {other, c, cpp, java, python}) starters_.push_back({text, each});
  }
}

void CopySearch::add(const Author& author, ReadProgram read, Provenance attempt) {
  const std::size_t position = positions_.try_emplace(author.id, authors_.size()).first->second;
  if (position == authors_.size()) authors_.push_back(author);
  LanguagePrograms& all = by_language_[read.language];
  const auto [earlier, is_new] =
      added_.try_emplace({position, read.language + read.digest}, all.programs.size());
  if (!is_new) {
    Provenance& kept = all.attempts[earlier->second];
    attempt.counts = kept.counts = kept.counts || attempt.counts;
    if (attempt.time && attempt.time < kept.time) kept = std::move(attempt);
    return;
  }
  all.attempts.push_back(std::move(attempt));
  all.programs.emplace_back(std::move(read.compared)).author = position;
}

std::optional<Message> CopySearch::add_earlier_years(const fs::path& folder,
                                                     const toolchain::Languages& languages,
                                                     ReadPrograms& known) {
  const std::vector<fs::path> files = earlier_programs_in(folder / problem_, languages);
  std::size_t added = 0;
  // Folders are usually named for years, so the last are the latest.
  for (const fs::path& file : std::span(files).last(std::min(files.size(), kMostEarlierPrograms))) {
    const std::string name = printable((folder.filename() / problem_ / file).native());
    std::string bytes;
    try {
      bytes = read_file(folder / problem_ / file, toolchain::kLargestSource);
    } catch (const InputError&) {
      continue;
    }
    const toolchain::Submission submission{language_of(file, languages),
                                           {{file.filename(), std::move(bytes)}}};
    add({name, name, true},
        known.get(name + submission.sha256(), [&] { return ReadProgram(submission, {}); }), {name});
    ++added;
  }
  if (added == files.size()) return std::nullopt;
  return tr(
      "{} of the programs in {} were not compared; judge takes the last {} by name, if they can be read "
      "and are no larger than {}",
      files.size() - added, (folder.filename() / problem_).string(), kMostEarlierPrograms,
      to_string(toolchain::kLargestSource));
}

void CopySearch::describe(const similarity::Cohort& cohort, const LanguagePrograms& all,
                          const similarity::Pair& found, SimilarPair& pair) const {
  const std::array positions{found.first, found.second};
  if (all.programs[found.first].source.text == all.programs[found.second].source.text) {
    pair.evidence.push_back(tr("The two are the same, character for character."));
  } else if (found.shared_by > 0) {
    pair.evidence.push_back(
        tr("{} authors have this long program, with small changes. If you gave it to the class, name it as "
           "starter in the assignment file.",
           found.shared_by));
  } else {
    pair.evidence.push_back(found.has_same_structure
                                ? tr("They have the same statements, apart from names, layout, order, and "
                                     "the form of loops, choices and functions.")
                                : tr("They share much more code than others in this class do."));
  }
  add_traits(cohort.shared_traits(found.first, found.second), pair.evidence);
  for (const std::size_t side : {0U, 1U}) {
    const Provenance& own = all.attempts[positions.at(side)];
    const Provenance& other = all.attempts[positions.at(1 - side)];
    const Author& author = pair.sides.at(side).author;
    if (own.time && own.time < other.time)
      pair.evidence.push_back(tr("{} handed in first, at {}. The other came at {}.", author.label,
                                 to_string(*own.time, zone_), to_string(*other.time, zone_)));
    if (!own.counts)
      pair.evidence.push_back(tr("This attempt by {} is not the one that counts.", author.label));
    if (author.is_of_earlier_year) pair.evidence.push_back(tr("{} is from an earlier year.", author.label));
    const similarity::SourceText& source = all.programs[positions.at(side)].source;
    pair.sides.at(side).listing = listing_html(source.text, source.grammar, {},
                                               cohort.matches(positions.at(side), positions.at(1 - side)));
  }
}

std::vector<SimilarGroup> CopySearch::groups() const {
  similarity::Partition partition(authors_.size());
  std::set<std::pair<std::size_t, std::size_t>> paired;
  std::vector<SimilarPair> pairs;
  for (const auto& [language, all] : by_language_) {
    const similarity::Cohort cohort(all.programs, starters_);
    for (const similarity::Pair& found : cohort.unusual_pairs()) {
      const std::size_t one = all.programs[found.first].author;
      const std::size_t other = all.programs[found.second].author;
      if ((authors_[one].is_of_earlier_year && authors_[other].is_of_earlier_year) ||
          contains(authors_[one].partners, authors_[other].id) ||
          !paired.insert(std::minmax(one, other)).second)
        continue;
      pairs.push_back({found.score,
                       {{authors_[one], all.attempts[found.first].origin},
                        {authors_[other], all.attempts[found.second].origin}}});
      if (partition.join(one, other)) describe(cohort, all, found, pairs.back());
    }
  }
  std::ranges::stable_sort(pairs, std::greater(), &SimilarPair::score);
  std::vector<SimilarGroup> found;
  std::map<std::size_t, std::size_t> places;
  for (SimilarPair& pair : pairs) {
    const auto [place, is_new] =
        places.try_emplace(partition.group_of(positions_.at(pair.sides[0].author.id)), found.size());
    if (is_new) found.push_back({problem_, title_});
    found[place->second].pairs.push_back(std::move(pair));
  }
  for (std::size_t author = 0; author < authors_.size(); ++author) {
    if (const auto place = places.find(partition.group_of(author)); place != places.end())
      found[place->second].members.push_back(authors_[author]);
  }
  return found;
}

Json groups_view(const GroupList& groups) {
  Json list = Json::array();
  for (const SimilarGroup& group : groups) {
    Json view{{"problem", view_of(group.title)},
              {"size", group.members.size()},
              {"members", Json::array()},
              {"pairs", Json::array()}};
    for (const Author& member : group.members) view["members"].push_back({{"member", member.label}});
    for (const SimilarPair& pair : group.pairs) {
      if (pair.evidence.empty()) continue;
      Json sides = Json::array();
      for (const SimilarPair::Side& side : pair.sides)
        sides.push_back({{"student", side.author.label}, {"file", side.origin}, {"html", side.listing}});
      view["pairs"].push_back({{"percent", std::lround(pair.score * 100)},
                               {"open", list.empty() && view["pairs"].empty()},
                               {"evidence", views_of(pair.evidence)},
                               {"sides", sides}});
    }
    list.push_back(std::move(view));
  }
  return list;
}

}  // namespace judge::report
