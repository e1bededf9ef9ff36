#include "report/lessons.hpp"

#include "base/installation.hpp"
#include "base/yaml.hpp"
#include "report/view.hpp"

namespace judge::report {

Lessons::Lessons(const std::optional<Workspace>& workspace) {
  read(Installation::of_this_program().lessons());
  if (workspace && fs::exists(workspace->root() / "lessons.yaml")) read(workspace->root() / "lessons.yaml");
}

void Lessons::read(const fs::path& file) {
  std::vector<Message> notices;
  const Yaml root = Yaml::load_settings(file, notices);
  root.require_format(1);
  root.allow_keys({"format", "lessons"});
  const bool is_first = lessons_.empty();
  for (const Yaml& entry : root.entries_at("lessons")) {
    if (!is_first && !lessons_.contains(entry.key())) entry.fail("judge has no lesson with this id");
    entry.allow_keys({"en", "zh", "example", "python"});
    const auto text = [&](const char* key) {
      const std::optional<Yaml> value = entry.filled(key);
      return value ? printable(value->text()) : "";
    };
    if (text("en").empty() && text("zh").empty()) entry.fail("give its text, as en or zh");
    lessons_[entry.key()] = {
        {text(text("en").empty() ? "zh" : "en"), text("zh")}, text("example"), text("python")};
  }
}

Json Lessons::view(std::string_view id, syntax::Grammar grammar) const {
  const auto found = lessons_.find(id);
  if (found == lessons_.end()) return nullptr;
  const Lesson& lesson = found->second;
  const bool is_in_python = grammar == syntax::Grammar::python && !lesson.in_python.empty();
  return {{"why", view_of(lesson.text)}, {"sketch", trim(is_in_python ? lesson.in_python : lesson.example)}};
}

}  // namespace judge::report
