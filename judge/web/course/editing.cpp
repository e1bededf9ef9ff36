#include "web/course/editing.hpp"

#include <regex>

#include "formats/catalogue.hpp"
#include "problem/native_format.hpp"

namespace judge::web {
namespace {

/// What the forms call a key of the files.
Message field_label(const std::string& key) {
  const std::map<std::string, Message> labels{{"closes", tr("Closes; after this it is practice")},
                                              {"compare", tr("A right output has")},
                                              {"deadline", tr("Deadline")},
                                              {"exam", tr("Exam")},
                                              {"forbid", tr("Students may not use")},
                                              {"languages", tr("Only these languages")},
                                              {"late_penalty", tr("Late work loses")},
                                              {"max_attempts", tr("Attempts for each problem")},
                                              {"max_size", tr("The largest hand-in")},
                                              {"networks", tr("Only from these networks")},
                                              {"opens", tr("Opens; if empty, at once")},
                                              {"points", tr("Points")},
                                              {"problems", tr("Problems")},
                                              {"require", tr("Students must use")},
                                              {"rubric", tr("Rubric")},
                                              {"weight", tr("Weight in the term's total")}};
  return labels.contains(key) ? labels.at(key) : Message{key};
}

}  // namespace

Message form_error(const std::string& error) {
  // As Yaml::fail writes it.
  static const std::regex place(R"(^.{0,1000}?\.ya?ml:\d+: (([^ :]{1,60}): )?)");
  std::smatch found;
  if (!std::regex_search(error, found, place, std::regex_constants::match_continuous))
    return {printable(error)};
  const std::string what = printable(found.suffix().str());
  if (!found[1].matched) return {what};
  const Message label = field_label(found[2]);
  return {label.en + ": " + what, label.in_chinese() + "：" + what};
}

fs::path editable_folder(const CourseRequest& context) {
  const CourseSource& source = context.app.source;
  refuse_unless(!source.is_backup(), Refusal::Kind::conflict,
                tr("This is a backup, which has no problem folders. Serve your own course file with this "
                   "folder as --data."));
  const fs::path own = fs::weakly_canonical(fs::absolute(source.file).parent_path());
  return source.workspace && is_within(own, source.workspace->root()) ? source.workspace->root() : own;
}

const Workspace& editable_workspace(const CourseRequest& context) {
  editable_folder(context);
  refuse_unless(
      context.app.source.workspace.has_value(), Refusal::Kind::conflict,
      tr("There is no folder named problems beside the course file. Make one, and start the server again."));
  return *context.app.source.workspace;
}

fs::path problem_folder(const CourseRequest& context) {
  const Workspace& workspace = editable_workspace(context);
  if (!contains(workspace.problem_ids(), context.path.at(2))) refuse_as_missing();
  return workspace.problem(context.path[2]);
}

bool is_native_problem(const CourseRequest& context, const fs::path& folder) {
  if (fs::exists(folder / kQuestionsFile)) return true;
  if (!fs::exists(folder / kProblemFile)) return false;
  return formats::Catalogue(context.languages().extensions(), {}).list(folder).front().is_native;
}

std::string editor_page(const std::string& problem) {
  return "/teacher/problems/" + percent_encoded(problem);
}

std::map<std::string, Strings> uses_of_problems(const CourseRequest& context) {
  std::map<std::string, Strings> uses;
  for (const course::Activity& activity : context.course().activities) {
    for (const course::ActivityProblem& problem : activity.problems) uses[problem.id].push_back(activity.id);
  }
  for (const course::ActivityProblem& problem : context.course().practice.problems)
    uses[problem.id].push_back(tr("Practice").in(context.chinese()));
  return uses;
}

Message listed_title(const fs::path& folder) {
  return read_bank_entry(folder).title;
}

Json fields_view(const authoring::Form& form) {
  Json view = Json::object();
  for (const auto& [name, value] : form) {
    if (!has_text(name, ".")) view[name] = value;
  }
  return view;
}

Strings rows_and_a_blank(const authoring::Form& form, const std::string& list) {
  Strings rows = authoring::rows_of(form, list);
  rows.push_back(fmt::format("{}.{}", list, rows.size()));
  return rows;
}

Json options_view(std::vector<std::pair<std::string, Message>> choices, const std::string& chosen) {
  if (std::ranges::none_of(choices, [&](const auto& choice) { return choice.first == chosen; }))
    choices.emplace_back(chosen, Message{chosen});
  Json list = Json::array();
  for (const auto& [value, label] : choices)
    list.push_back(
        {{"value", value}, {"en", label.en}, {"zh", label.in_chinese()}, {"chosen", value == chosen}});
  return list;
}

std::vector<std::pair<std::string, Message>> extension_choices(const CourseRequest& context) {
  std::vector<std::pair<std::string, Message>> extensions;
  for (const toolchain::Language& language : context.languages().all()) {
    if (context.languages().of_file("a" + language.extensions.front()) == &language)
      extensions.emplace_back(language.extensions.front(), Message{language.name});
  }
  return extensions;
}

Json level_choices_view(const authoring::Form& form, const std::string& field) {
  std::vector<std::pair<std::string, Message>> levels{{"", tr("Any level")}};
  for (int level = 1; level <= kHighestLevel; ++level)
    levels.emplace_back(std::to_string(level), tr("Level {}", level));
  return options_view(levels, authoring::field_of(form, field));
}

Response preview_response(const std::string& html) {
  return json_response(to_text({{"html", html}}));
}

}  // namespace judge::web
