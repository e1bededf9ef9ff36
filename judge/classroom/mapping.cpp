#include "classroom/mapping.hpp"

#include <fmt/core.h>

#include "base/encoding.hpp"
#include "classroom/attempts.hpp"
#include "classroom/programs.hpp"

namespace judge::classroom {
namespace {

/// A file of code whose student is known.
struct Claim {
  const File* file = nullptr;
  Piece piece;
  TaskFinder::Found task{};
  Timing timing{};
  bool ruled = false;
};

bool holds_work(const File& file) {
  return file.kind == File::Kind::code || file.kind == File::Kind::broken;
}

/// Canvas makes "main-1.cpp" of a second upload of "main.cpp".
fs::path without_upload_number(const fs::path& name) {
  const std::string stem = name.stem();
  const std::size_t dash = stem.find_last_not_of("0123456789");
  if (dash == std::string::npos || dash == 0 || dash + 1 == stem.size() || stem[dash] != '-') return name;
  return stem.substr(0, dash) + name.extension().string();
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
        students_(assignment, languages, tasks_, mapping_.students, has_roster_) {
    for (const Ruling& ruling : assignment.rulings) rulings_[ruling.path] = &ruling;
  }

  Mapping map() && {
    find_root();
    for (const File& file : download_.files) sort_file(file);
    for (const auto& [key, claims] : batches_) assemble(key.first, claims);
    for (auto& [key, candidates] : candidates_)
      choose_attempts(std::move(candidates), assignment_.best_attempt, has_roster_, mapping_);
    drop_graded_from_lists();
    for (const StudentTime& each : assignment_.extensions)
      mapping_.extended.push_back(students_.named_by(each.student));
    for (const StudentTime& each : assignment_.handed_in)
      mapping_.timed.push_back(students_.named_by(each.student));
    for (const Adjustment& each : assignment_.adjustments)
      mapping_.adjusted.push_back(students_.named_by(each.student));
    for (const Ruling& ruling : assignment_.rulings) {
      if (used_rulings_.contains(&ruling)) continue;
      mapping_.warnings.push_back(
          {fmt::format("the assignment file rules on {}, which is not in the download",
                       printable(ruling.path)),
           fmt::format("作业文件提到了 {}，但下载的内容里没有它", printable(ruling.path))});
    }
    return std::move(mapping_);
  }

 private:
  /// Finds the folders that only wrap the class's work.
  void find_root() {
    std::vector<Strings> paths;
    for (const File& file : download_.files) {
      if (holds_work(file)) paths.push_back(split(file.path, "/"));
      // LemonLime keeps a contest's tests beside its students.
      if (file.path.ends_with(".cdf") && !is_lemon_ && std::ranges::count(file.path, '/') <= 1) {
        root_ = split((fs::path(file.path).parent_path() / "source").native(), "/");
        is_lemon_ = true;
      }
    }
    std::erase_if(paths, [&](const Strings& parts) { return !is_in_root(parts); });
    while (!paths.empty() && is_wrapper(paths)) root_.push_back(paths.front()[root_.size()]);
    students_.survey(paths, root_.size());
  }

  bool is_in_root(const Strings& parts) const {
    return parts.size() > root_.size() && std::equal(root_.begin(), root_.end(), parts.begin());
  }

  /// One folder that holds everything is the class's, unless it looks like one student's.
  bool is_wrapper(const std::vector<Strings>& paths) const {
    const std::size_t at = root_.size();
    const auto shares = [&](const Strings& parts) {
      return parts.size() > at + 1 && parts[at] == paths.front()[at];
    };
    if (!std::ranges::all_of(paths, shares) || students_.names_student(paths.front()[at])) return false;
    if (has_roster_) return true;
    const auto is_students_own = [&](const std::string& part) {
      const std::string name = bare_name(part, languages_);
      return !tasks_.index().called(name).empty() || contains(words("main solution src"), key_of(name));
    };
    const auto shows_student = [&](const Strings& parts) {
      return is_students_own(parts[at + 1]) && is_students_own(parts.back());
    };
    const bool has_one_file = paths.size() == 1 && paths.front().size() == at + 2;
    return !has_one_file && std::ranges::none_of(paths, shows_student);
  }

  /// The one for the file, or for the nearest folder that holds it.
  const Ruling* ruling_on(const File& file) {
    for (fs::path path = file.path; !path.empty(); path = path.parent_path()) {
      const auto found = rulings_.find(path);
      if (found != rulings_.end()) return *used_rulings_.insert(found->second).first;
    }
    return nullptr;
  }

  void sort_file(const File& file) {
    const Ruling none;
    const Ruling* const given = ruling_on(file);
    const Ruling& ruling = given ? *given : none;
    const Strings parts = split(file.path, "/");
    if (ruling.ignore) {
      mapping_.ignored.push_back({file.path, {"the assignment file says to ignore it", "作业文件指定忽略"}});
    } else if (file.kind == File::Kind::litter) {
      mapping_.ignored.push_back(
          {file.path, {"an editor, a compiler or the system left it", "编辑器、编译器或系统生成的文件"}});
    } else if (is_lemon_ && !is_in_root(parts)) {
      mapping_.ignored.push_back(
          {file.path, {"it is part of the LemonLime contest", "属于 LemonLime 比赛本身"}});
    } else if (ruling.student) {
      sort_owned_file(file, ruling,
                      {.student = students_.named_by(*ruling.student, /*may_add=*/true), .parts = parts});
    } else if (is_in_root(parts) || has_roster_) {
      const bool is_work = holds_work(file) || !ruling.language.empty();
      sort_owned_file(file, ruling, students_.find(parts, is_in_root(parts) ? root_.size() : 0, is_work));
    } else {
      sort_owned_file(file, ruling, {});
    }
  }

  void sort_owned_file(const File& file, const Ruling& ruling, const StudentFinder::Found& owner) {
    Loose loose{file.path, owner.doubt, {owner.candidates.begin(), owner.candidates.end()}, holds_work(file)};
    if (owner.student) loose.students = {*owner.student};
    loose.time = owner.timing.time;
    if (file.kind == File::Kind::broken) {
      loose.reason = {"it cannot be read: " + file.trouble, "无法读取：" + file.trouble};
    } else if (owner.platform == Origin::Platform::blackboard && owner.parts.back().empty()) {
      mapping_.ignored.push_back({file.path, {"it is Blackboard's receipt", "Blackboard 的提交回执"}});
      return;
    } else if (file.kind == File::Kind::other &&
               (ruling.language.empty() || ruling.path != file.path || file.bytes.empty())) {
      loose.reason = {"it is not a source file", "不是源代码文件"};
      const TaskFinder::Found named =
          tasks_.find({bare_name(owner.parts.empty() ? "" : owner.parts.back(), languages_)}, 0);
      loose.may_be_work = named.evidence != TaskFinder::Evidence::only_task;
      if (loose.may_be_work) loose.task = named.task;
    } else if (owner.student) {
      claim(file, ruling, owner);
      return;
    }
    mapping_.unmatched.push_back(std::move(loose));
  }

  void claim(const File& file, const Ruling& ruling, const StudentFinder::Found& owner) {
    Claim claim{.file = &file,
                .piece = {path_within(file, owner), ""},
                .timing = owner.timing,
                .ruled = ruling.task.has_value()};
    if (!toolchain::is_header(claim.piece.path)) {
      const auto language = std::ranges::find_if(assignment_.languages, [&](const toolchain::Language& each) {
        return ruling.language.empty() ? each.owns(claim.piece.path) : each.id == ruling.language;
      });
      if (language == assignment_.languages.end()) {
        const std::string& name = languages_.of_file(claim.piece.path)->name;
        mapping_.unmatched.push_back(
            {file.path,
             {"this assignment does not allow " + name, "本次作业不允许使用 " + name},
             {*owner.student}});
        return;
      }
      claim.piece.language = &*language;
    }
    Strings names;
    for (const std::string& part : owner.parts) names.push_back(bare_name(part, languages_));
    if (!owner.problem.empty()) names = {owner.problem};
    claim.task = ruling.task ? TaskFinder::Found{ruling.task, TaskFinder::Evidence::exact_name}
                             : tasks_.find(names, owner.problem.empty() ? owner.own : 0);
    if (claim.task.evidence != TaskFinder::Evidence::only_task) claim.piece.task = claim.task.task;
    claim.piece.text = to_utf8(file.bytes, encoding_for(file));
    if (!claim.timing.time && assignment_.trusts_file_times) claim.timing.time = file.modified;
    batches_[{*owner.student, owner.timing.time}].push_back(std::move(claim));
  }

  fs::path path_within(const File& file, const StudentFinder::Found& owner) const {
    fs::path path;
    for (std::size_t at = 0; at + 1 < owner.parts.size(); ++at) path /= owner.parts[at];
    const bool is_renamed =
        owner.platform && owner.platform != Origin::Platform::pattern && owner.own + 1 == owner.parts.size();
    const fs::path name =
        source_name(is_renamed ? owner.parts.back() : fs::path(file.path).filename().string(), languages_);
    return path /
           (is_renamed && owner.platform == Origin::Platform::canvas ? without_upload_number(name) : name);
  }

  /// The class's, if the file needs one and is in it.
  std::string encoding_for(const File& file) const {
    try {
      if (is_legacy_text(file.bytes) && is_utf8(to_utf8(file.bytes, download_.encoding)))
        return download_.encoding;
    } catch (const InputError&) {
      return "";  // This student's editor has another, and the file is told by itself.
    }
    return "";
  }

  void assemble(std::size_t student, const std::vector<Claim>& claims) {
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
        candidates_[{student, hand_in.task}].push_back(
            {hand_in, root.piece.path, root.task.evidence, assembly.can_start, root.ruled});
        continue;
      }
      for (const std::string& file : hand_in.files)
        mapping_.unmatched.push_back({file,
                                      root.task.doubt,
                                      {student},
                                      assembly.can_start || takes_parts,
                                      std::nullopt,
                                      root.timing.time});
    }
    for (std::size_t index = 0; index < claims.size(); ++index) {
      if (!used.contains(index))
        mapping_.unmatched.push_back({claims[index].file->path,
                                      {"no source includes this header", "没有源文件包含这个头文件"},
                                      {student}});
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
      if (hand_in.submission.encoding.empty()) hand_in.submission.encoding = encoding_for(file);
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
      std::erase_if(
          *list, [&](const Loose& loose) { return !listed.insert(loose.file).second && !loose.may_be_work; });
    }
  }

  const Download& download_;
  const Assignment& assignment_;
  const toolchain::Languages& languages_;
  bool has_roster_;
  Mapping mapping_;
  TaskFinder tasks_;
  StudentFinder students_;
  std::map<std::string, const Ruling*> rulings_;
  std::set<const Ruling*> used_rulings_;
  Strings root_;
  bool is_lemon_ = false;
  /// What each student sent at one time.
  std::map<std::pair<std::size_t, std::optional<Moment>>, std::vector<Claim>> batches_;
  std::map<std::pair<std::size_t, std::size_t>, std::vector<Candidate>> candidates_;
};

}  // namespace

Mapping map_download(const Download& download, const Assignment& assignment,
                     const toolchain::Languages& languages, std::optional<std::vector<Student>> roster,
                     const Strings& other_problems) {
  return Mapper(download, assignment, languages, std::move(roster), other_problems).map();
}

}  // namespace judge::classroom
