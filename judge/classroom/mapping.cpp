#include "classroom/mapping.hpp"

#include "base/encoding.hpp"
#include "classroom/attempts.hpp"
#include "classroom/class_root.hpp"
#include "classroom/programs.hpp"
#include "classroom/rulings.hpp"
#include "toolchain/tokens.hpp"

namespace judge::classroom {
namespace {

using Weight = Loose::Weight;

/// A file of code whose student is known.
struct Claim {
  const File* file = nullptr;
  Piece piece;
  TaskFinder::Found task{};
  Timing timing{};
  bool ruled = false;
  bool chosen = false;
};

/// What one student sent at one time, in one place.
struct Batch {
  std::size_t student = 0;
  std::optional<Moment> time{};
  std::string place{};

  bool operator<(const Batch& other) const {
    return std::tie(student, time, place) < std::tie(other.student, other.time, other.place);
  }
};

/// Canvas makes "main-1.cpp" of a second upload of "main.cpp".
fs::path without_upload_number(const fs::path& name) {
  const std::string stem = name.stem();
  const std::size_t dash = stem.find_last_not_of("0123456789");
  if (dash == std::string::npos || dash == 0 || dash + 1 == stem.size() || stem[dash] != '-') return name;
  return stem.substr(0, dash) + name.extension().string();
}

/// Whether anything but a comment depends on the source's encoding.
bool has_foreign_code(const Piece& piece) {
  const bool is_python = piece.language != nullptr && piece.language->owns("a.py");
  return !std::ranges::all_of(toolchain::tokenise(piece.text, is_python), is_ascii_text,
                              &toolchain::Token::text);
}

class Mapper {
 public:
  Mapper(const Download& download, const Assignment& assignment, const toolchain::Languages& languages,
         std::optional<std::vector<Student>> roster, const Strings& other_problems)
      : download_(download),
        assignment_(assignment),
        languages_(languages),
        has_roster_(roster.has_value()),
        mapping_{std::move(roster).value_or(std::vector<Student>())},
        tasks_(assignment, other_problems),
        students_(assignment, languages, tasks_, mapping_.students, has_roster_),
        rulings_(assignment.rulings),
        root_(find_root(download, languages, tasks_, students_, has_roster_)) {}

  Mapping map() && {
    students_.survey(root_.programs, root_.folders.size());
    for (const File& file : download_.files) sort_file(file);
    for (const auto& [batch, claims] : batches_) assemble(batch, claims);
    for (auto& [key, candidates] : candidates_)
      choose_attempts(std::move(candidates), assignment_.best_attempt, has_roster_, mapping_);
    drop_graded_from_lists();
    for (const StudentTime& each : assignment_.extensions)
      mapping_.extended.push_back(students_.named_by(each.student));
    for (const StudentTime& each : assignment_.handed_in)
      mapping_.timed.push_back(students_.named_by(each.student));
    for (const Adjustment& each : assignment_.adjustments)
      mapping_.adjusted.push_back(students_.named_by(each.student));
    mapping_.warnings = rulings_.warnings(mapping_.unmatched);
    return std::move(mapping_);
  }

 private:
  void sort_file(const File& file) {
    const Ruling ruling = rulings_.on(file.path);
    const Strings parts = split(file.path, "/");
    if (ruling.ignore) {
      mapping_.ignored.push_back({file.path, tr("the assignment file says to ignore it")});
    } else if (file.kind == File::Kind::litter) {
      mapping_.ignored.push_back({file.path, tr("an editor, a compiler or the system left it")});
    } else if (root_.is_lemon && !root_.holds(parts)) {
      mapping_.ignored.push_back({file.path, tr("it is part of the LemonLime contest")});
    } else {
      sort_by_name(file, parts, ruling);
    }
  }

  /// The path is read in the same way with a ruling or without, so that a ruling changes only what it names.
  void sort_by_name(const File& file, const Strings& parts, const Ruling& ruling) {
    const bool is_admitted = !ruling.language.empty() && ruling.path == file.path && !file.bytes.empty();
    const bool is_source = file.kind == File::Kind::code || is_admitted;
    StudentFinder::Found found = students_.find(parts, root_.holds(parts) ? root_.folders.size() : 0,
                                                is_source || file.may_be_program());
    if (found.platform == Origin::Platform::blackboard && found.parts.back().empty()) {
      mapping_.ignored.push_back({file.path, tr("it is Blackboard's receipt")});
      return;
    }
    const bool names_owner = found.owners.certain() || found.newcomer;
    if (!ruling.students.empty()) {
      found.owners = {};
      for (const Yaml& student : ruling.students)
        found.owners.students.insert(students_.named_by(student, /*may_add=*/true));
      found.place.clear();
    } else if (root_.holds(parts)) {
      students_.enrol(found);
    }
    const TaskFinder::Found named = task_of(found);
    Claim claim{
        .file = &file,
        .piece = {.path = path_within(file, found), .text = "", .upload = found.timing.upload},
        .task = ruling.task ? TaskFinder::Found{ruling.task, TaskFinder::Evidence::exact_name} : named,
        .timing = found.timing,
        .ruled = ruling.task.has_value(),
        .chosen = ruling.task && ruling.task == named.task && names_owner};
    if (!claim.timing.time && assignment_.trusts_file_times) claim.timing.time = file.modified;
    if (claim.task.evidence != TaskFinder::Evidence::only_task) claim.piece.task = claim.task.task;
    const bool is_header = toolchain::is_header(claim.piece.path);
    if (is_source && !is_header) claim.piece.language = language_of(claim.piece.path, ruling);

    if (!is_source || !found.owners.certain() || (claim.piece.language == nullptr && !is_header)) {
      mapping_.unmatched.push_back(ungraded(claim, found, is_source));
      return;
    }
    claim.piece.text = to_utf8(file.bytes, encoding_if_needed(file.bytes, download_.encoding));
    for (const std::size_t student : found.owners.students)
      batches_[{student, found.timing.time, found.place}].push_back(claim);
  }

  TaskFinder::Found task_of(const StudentFinder::Found& found) const {
    if (!found.problem.empty()) return tasks_.find({found.problem}, 0);
    Strings names;
    for (const std::string& part : found.parts) names.push_back(bare_name(part, languages_));
    return tasks_.find(names, found.own);
  }

  /// Null if the assignment does not allow it.
  const toolchain::Language* language_of(const fs::path& name, const Ruling& ruling) const {
    const auto allowed = std::ranges::find_if(assignment_.languages, [&](const toolchain::Language& each) {
      return ruling.language.empty() ? each.owns(name) : each.id == ruling.language;
    });
    if (allowed != assignment_.languages.end()) return &*allowed;
    return ruling.language.empty() ? nullptr : &languages_.named(ruling.language);
  }

  Loose ungraded(const Claim& claim, const StudentFinder::Found& found, bool is_source) const {
    const File& file = *claim.file;
    const Match& owners = found.owners;
    Loose loose{.file = file.path,
                .reason = owners.doubt,
                .students = {owners.students.begin(), owners.students.end()},
                .weight = Weight::program,
                .task = claim.task.task,
                .time = claim.timing.time,
                .is_owner_in_doubt = !owners.certain(),
                .may_be_anyones = owners.is_open,
                .is_source = is_source};
    if (file.kind == File::Kind::broken) {
      loose.reason = tr("it cannot be read: {}", file.trouble);
    } else if (!is_source) {
      loose.reason = tr("it is not a source file");
      const TaskFinder::Found named = tasks_.find({bare_name(found.parts.back(), languages_)}, 0);
      const bool is_named = claim.ruled || named.evidence != TaskFinder::Evidence::only_task;
      loose.weight = is_named ? Weight::ungradable : Weight::slight;
    } else if (toolchain::is_header(claim.piece.path)) {
      loose.weight = Weight::slight;
    } else if (claim.piece.language == nullptr) {
      loose.refused_language = languages_.of_file(claim.piece.path);
      const std::string& name = loose.refused_language->name;
      if (owners.certain()) {
        loose.reason = tr("this assignment does not allow {}", name);
        loose.weight = Weight::ungradable;
      }
    }
    return loose;
  }

  fs::path path_within(const File& file, const StudentFinder::Found& found) const {
    fs::path path;
    for (std::size_t at = 0; at + 1 < found.parts.size(); ++at) path /= found.parts[at];
    const std::string stored = fs::path(file.path).filename();
    const fs::path name = source_name(
        found.is_renamed && !found.parts.back().empty() ? found.parts.back() : stored, languages_);
    return path / (found.is_renamed && found.platform == Origin::Platform::canvas
                       ? without_upload_number(name)
                       : name);
  }

  /// Empty unless the text of the program may have been misread.
  Message doubt_about_text(const Claim& claim) const {
    const std::string& bytes = claim.file->bytes;
    if (!is_legacy_text(bytes)) return {};
    const std::string shared = encoding_if_needed(bytes, download_.encoding);
    const std::string own = encoding_if_needed(bytes, encoding_of(bytes));
    const bool is_told =
        shared.empty() ? !own.empty() : download_.names_encoding || own.empty() || own == shared;
    if (is_told || !has_foreign_code(claim.piece)) return {};
    const Message advice = encoding_advice({"--encoding"});
    return tr("the encoding of {} cannot be told, and its text may matter; {}", claim.file->path, advice);
  }

  void assemble(const Batch& batch, const std::vector<Claim>& claims) {
    const std::size_t student = batch.student;
    std::vector<Piece> pieces;
    pieces.reserve(claims.size());
    for (const Claim& claim : claims) pieces.push_back(claim.piece);
    // Where the teacher supplies main, an answer has none.
    const bool takes_parts = std::ranges::any_of(assignment_.tasks, [](const Task& task) {
      return !task.problem.grader_files.empty() || !task.problem.wrappings.empty();
    });
    std::set<std::size_t> used;
    for (const Assembly& assembly : assemble_programs(pieces)) {
      const Claim& root = claims[assembly.root];
      const HandIn hand_in = hand_in_of(student, assembly, claims);
      for (const auto& [name, piece] : assembly.members) used.insert(piece);
      if (root.task.task) {
        candidates_[{student, hand_in.task}].push_back({hand_in, root.piece.path, root.task.evidence,
                                                        assembly.can_start, root.ruled, root.chosen,
                                                        batch.place});
        continue;
      }
      for (const std::string& file : hand_in.files)
        mapping_.unmatched.push_back({file,
                                      root.task.doubt,
                                      {student},
                                      assembly.can_start || takes_parts ? Weight::program : Weight::slight,
                                      std::nullopt,
                                      root.timing.time});
    }
    for (std::size_t index = 0; index < claims.size(); ++index) {
      if (!used.contains(index))
        mapping_.unmatched.push_back(
            {claims[index].file->path, tr("no source includes this header"), {student}});
    }
  }

  HandIn hand_in_of(std::size_t student, const Assembly& assembly, const std::vector<Claim>& claims) const {
    const Claim& root = claims[assembly.root];
    const toolchain::Language& language = *root.piece.language;
    HandIn hand_in{student, root.task.task.value_or(0), {&language, {}}, {root.file->path}, root.timing};
    const bool needs_main = assembly.members.size() > 1 &&
                            (contains(language.run, "{main}") || contains(language.compile, "{main}")) &&
                            !language.entry_is_java_class;
    for (const auto& [name, piece] : assembly.members) {
      const File& file = *claims[piece].file;
      hand_in.submission
          .files[piece == assembly.root && needs_main ? "main" + language.extensions.front() : name] =
          file.bytes;
      if (hand_in.submission.encoding.empty())
        hand_in.submission.encoding = encoding_if_needed(file.bytes, download_.encoding);
      if (hand_in.doubt.en.empty()) hand_in.doubt = doubt_about_text(claims[piece]);
      hand_in.timing.time = std::max(hand_in.timing.time, claims[piece].timing.time);
      if (!contains(hand_in.files, file.path)) hand_in.files.push_back(file.path);
    }
    return hand_in;
  }

  /// A header may serve several programs, of which only some are graded.
  void drop_graded_from_lists() {
    std::set<std::string> listed;
    for (const HandIn& hand_in : mapping_.hand_ins) listed.insert(hand_in.files.begin(), hand_in.files.end());
    for (std::vector<Loose>* list : {&mapping_.unmatched, &mapping_.ignored}) {
      std::ranges::stable_sort(*list, natural_less, &Loose::file);
      std::erase_if(*list, [&](const Loose& loose) {
        return !listed.insert(loose.file).second && loose.weight == Weight::slight;
      });
    }
  }

  const Download& download_;
  const Assignment& assignment_;
  const toolchain::Languages& languages_;
  bool has_roster_;
  Mapping mapping_;
  TaskFinder tasks_;
  StudentFinder students_;
  Rulings rulings_;
  ClassRoot root_;
  std::map<Batch, std::vector<Claim>> batches_;
  std::map<std::pair<std::size_t, std::size_t>, std::vector<Candidate>> candidates_;
};

}  // namespace

Mapping map_download(const Download& download, const Assignment& assignment,
                     const toolchain::Languages& languages, std::optional<std::vector<Student>> roster,
                     const Strings& other_problems) {
  return Mapper(download, assignment, languages, std::move(roster), other_problems).map();
}

}  // namespace judge::classroom
