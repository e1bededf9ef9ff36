// Sorts what a student sent at one time into programs. For each task, and each language that seems to answer
// it, it gathers the task's own files and the helpers that they mention. Those are split by folder if they
// may be several authors', and by upload if a file was sent again.

#include "intake/batch.hpp"

#include "grade/readings.hpp"
#include "intake/programs.hpp"
#include "rules/allowed_languages.hpp"
#include "toolchain/mentions.hpp"

namespace judge::intake {
namespace {

using Members = std::vector<const OwnedFile*>;

Members members_where(Members members, const std::function<bool(const OwnedFile&)>& is_wanted) {
  std::erase_if(members, [&](const OwnedFile* each) { return !is_wanted(*each); });
  return members;
}

class BatchSorter {
 public:
  BatchSorter(const std::vector<OwnedFile>& files, const BatchContext& context) : context_(context) {
    for (const OwnedFile& file : files) all_.push_back(&file);
  }

  std::vector<PossibleAnswer> candidates() {
    std::vector<PossibleAnswer> found;
    for (std::size_t task = 0; task < context_.assignment.tasks.size(); ++task) {
      for (const toolchain::Language* language : languages_for(task)) {
        for (const Members& folder : by_author(code_for(task, *language), task)) {
          for (const Members& attempt : by_upload(folder, task)) found.push_back(candidate_of(attempt, task));
        }
      }
    }
    return found;
  }

  /// Call it after candidates().
  void list_leftovers(std::vector<UngradedFile>& unmatched) const {
    using enum UngradedFile::Relevance;
    for (const OwnedFile* owned : all_) {
      const bool is_placed = placed_.contains(owned);
      const bool may_be_answer =
          owned->language != nullptr && (!owned->task.task || !is_placed) && seems_an_answer(*owned);
      if (!owned->is_code || (is_placed && !may_be_answer)) continue;
      Message reason = owned->task.task ? tr("the program is in another language") : owned->task.doubt;
      if (owned->language == nullptr) reason = tr("no source includes this header");
      unmatched.push_back({owned->file->path,
                           reason,
                           {context_.student},
                           may_be_answer ? program : unlikely,
                           owned->task.task,
                           owned->timing.time});
    }
  }

 private:
  std::vector<const toolchain::Language*> languages_for(std::size_t task) const {
    const Members sources =
        members_where(all_, [&](const OwnedFile& each) { return each.language && each.task.task == task; });
    std::map<fs::path, const toolchain::Language*> with_code;
    for (const OwnedFile* source : sources) {
      if (has_code(*source->file, *source->language)) with_code[source->path] = source->language;
    }
    const Problem& problem = context_.assignment.tasks[task].problem;
    // A script beside a project is no second answer.
    for (const OwnedFile* source : problem.project ? sources : Members()) {
      if (rules::allows(problem, *source->language, context_.languages)) return {source->language};
    }
    const auto likely = answer_languages(with_code, problem);
    std::vector<const toolchain::Language*> languages;
    for (const OwnedFile* source : sources) {
      const bool counts = likely.empty() || source->ruled || likely.contains(source->language);
      if (counts && !contains(languages, source->language)) languages.push_back(source->language);
    }
    return languages;
  }

  Members code_for(std::size_t task, const toolchain::Language& language) const {
    const auto is_its = [&](const OwnedFile& each) { return each.task.task.value_or(task) == task; };
    const Members own =
        members_where(all_, [&](const OwnedFile& each) { return each.is_code && is_its(each); });
    Strings starts;
    for (const OwnedFile* each : own) starts.push_back(each->path);
    const Strings imported = language.is_c_or_cpp() ? Strings() : mentions_in(language).needed_by(starts);
    // What is named for another task may be a helper here, as stack.c is for brackets.c.
    const auto is_needed = [&](const OwnedFile& other) {
      const auto names_it = [&](const OwnedFile* user) {
        return has_text(lowercase(user->file->bytes), lowercase(other.path.stem().native()) + ".");
      };
      return language.is_c_or_cpp() ? std::ranges::any_of(own, names_it)
                                    : contains(imported, other.path.native());
    };
    return members_where(all_, [&](const OwnedFile& each) {
      const bool suits =
          each.language != nullptr ? each.language == &language : each.is_code && language.takes_headers();
      return suits && (is_its(each) || is_needed(each));
    });
  }

  /// With no roster, a "student" may be a whole class's folder. Answers in folders side by side are then kept
  /// apart, which leaves the mark pending.
  std::vector<Members> by_author(const Members& code, std::size_t task) const {
    std::set<fs::path> folders;
    for (const OwnedFile* each : context_.has_roster || code.size() == 1 ? Members() : code) {
      if (each->language != nullptr &&
          grade::is_name_of_an_answer(each->path.stem().native(), context_.assignment.tasks[task].problem) &&
          seems_an_answer(*each))
        folders.insert(each->path.parent_path());
    }
    const auto holds = [](const fs::path& folder, const fs::path& path) {
      return folder.empty() || is_within(path, folder);
    };
    if (folders.size() < 2 || holds(*folders.begin(), *folders.rbegin())) return {code};
    std::vector<Members> parts;
    parts.reserve(folders.size());
    for (const fs::path& folder : folders) {
      parts.push_back(members_where(code, [&](const OwnedFile& each) {
        const auto holds_it = [&](const fs::path& other) { return holds(other, each.path); };
        return holds_it(folder) || std::ranges::none_of(folders, holds_it);
      }));
    }
    return parts;
  }

  /// The newest of each file make the last attempt. Each older source makes an earlier one, with the files
  /// that were uploaded nearest to it.
  static std::vector<Members> by_upload(const Members& code, std::size_t task) {
    const auto around = [&](const OwnedFile* fixed) {
      const auto distance = [&](const OwnedFile* each) {
        return fixed == nullptr ? -each->timing.upload : std::abs(each->timing.upload - fixed->timing.upload);
      };
      std::map<fs::path, const OwnedFile*> nearest;
      if (fixed != nullptr) nearest[fixed->path] = fixed;
      for (const OwnedFile* each : code) {
        const OwnedFile*& kept = nearest.emplace(each->path, each).first->second;
        if (distance(each) < distance(kept)) kept = each;
      }
      return members_where(code, [&](const OwnedFile& each) { return nearest.at(each.path) == &each; });
    };
    std::vector<Members> attempts{around(nullptr)};
    for (const OwnedFile* each : code) {
      const auto has_it = [&](const Members& attempt) { return contains(attempt, each); };
      if (each->language != nullptr && each->task.task == task && std::ranges::none_of(attempts, has_it))
        attempts.push_back(around(each));
    }
    return attempts;
  }

  PossibleAnswer candidate_of(const Members& code, std::size_t task) {
    const Members sources =
        members_where(code, [](const OwnedFile& each) { return each.language != nullptr; });
    const OwnedFile& head = **std::ranges::max_element(sources, {}, [&](const OwnedFile* each) {
      return std::tuple(each->task.task == task, each->chosen, each->ruled,
                        has_code(*each->file, *each->language), each->task.evidence,
                        sources.size() > 1 && seems_an_answer(*each));
    });
    const std::optional<Project>& project = context_.assignment.tasks[task].problem.project;
    const bool is_singled_out =
        head.ruled && sources.size() > 1 && std::ranges::count(sources, true, &OwnedFile::ruled) == 1;
    OwnFiles files;
    Strings paths{head.file->path};
    Timing timing = head.timing;
    for (const OwnedFile* each : code) {
      files[each->path] = each->file;
      placed_.insert(each);
      if (each != &head) paths.push_back(each->file->path);
      timing.time = std::max(timing.time, each->timing.time);
      if (each->language != nullptr) timing.upload = std::max(timing.upload, each->timing.upload);
    }
    for (const OwnedFile* each : project ? all_ : Members()) {
      // A report may be named for anything.
      const bool is_its = each->task.task.value_or(task) == task || is_document(each->path);
      if (each->language == head.language || !is_its || contains(code, each)) continue;
      files[each->path] = each->file;
      placed_.insert(each);
      paths.push_back(each->file->path);
      timing.time = std::max(timing.time, each->timing.time);
    }
    GatheredProgram program = project ? gather_project(context_.download, files, *head.language, *project)
                                      : gather_program(context_.download, files, *head.language,
                                                       is_singled_out ? head.path : fs::path());
    DownloadedHandIn hand_in{context_.student, task,         std::move(program.submission), paths,
                             timing,           program.doubt};
    for (const OwnedFile* each : all_) {
      const bool is_report = project && is_document(each->path);
      if (is_report || (each->language != head.language && !files.contains(each->path) &&
                        each->task.task.value_or(task) == task))
        hand_in.others[each->path] = each->file;
    }
    return {std::move(hand_in), head.path,   head.task.evidence, has_code(*head.file, *head.language),
            head.ruled,         head.chosen, context_.place};
  }

  /// A guess, which decides only what is listed first and which marks wait for the teacher.
  bool seems_an_answer(const OwnedFile& source) const {
    const toolchain::Language& language = *source.language;
    if (!has_code(*source.file, language)) return false;
    if (!language.is_c_or_cpp()) return !mentions_in(language).is_used(source.path);
    const auto is_its_header = [&](const OwnedFile* each) {
      return toolchain::is_header(each->path) && each->path.stem() == source.path.stem();
    };
    const auto supplies_main = [](const Task& task) {
      return task.problem.calls_submissions() || !task.problem.wrappings.empty();
    };
    return toolchain::seems_to_have_main(source.file->bytes, source.language->syntax) ||
           (std::ranges::any_of(context_.assignment.tasks, supplies_main) &&
            std::ranges::none_of(all_, is_its_header));
  }

  const toolchain::Mentions& mentions_in(const toolchain::Language& language) const {
    if (!mentions_.contains(&language)) {
      FileSet texts;
      for (const OwnedFile* each : all_) {
        if (each->language == &language) texts[each->path] = each->file->bytes;
      }
      mentions_.try_emplace(&language, texts, language);
    }
    return mentions_.at(&language);
  }

  const BatchContext& context_;
  Members all_;
  std::set<const OwnedFile*> placed_;
  mutable std::map<const toolchain::Language*, toolchain::Mentions> mentions_;
};

}  // namespace

std::vector<PossibleAnswer> candidates_in(const std::vector<OwnedFile>& files, const BatchContext& context,
                                          std::vector<UngradedFile>& unmatched) {
  BatchSorter sorter(files, context);
  std::vector<PossibleAnswer> candidates = sorter.candidates();
  sorter.list_leftovers(unmatched);
  return candidates;
}

}  // namespace judge::intake
