#include "authoring/strength_basis.hpp"

#include <nlohmann/json.hpp>

#include "authoring/saving.hpp"
#include "authoring/yaml_text.hpp"
#include "base/hash.hpp"
#include "problem/workspace.hpp"
#include "testgen/manifest.hpp"

namespace judge::authoring {
namespace {

constexpr std::string_view kSettingsFile = "problem.yaml";

std::string settings_without_title(const fs::path& file) {
  try {
    return changed_map(YamlText::load_settings(file).root(), {{"title", ""}});
  } catch (const InputError&) {
    return read_or_empty(
        file);  // Another judge's package need not have the file, or keep to our rules for it.
  }
}

}  // namespace

std::string strength_basis(const fs::path& folder, const std::string& verification) {
  const std::string id = folder.filename();
  Fingerprint basis;
  basis.add(id).add(settings_without_title(folder / kSettingsFile));
  basis.add(version_of(folder, [](const fs::path& name) {
    return name == kSettingsFile || (name.native().starts_with("statement.") && name.extension() == ".md");
  }));
  if (const std::optional<Workspace> workspace = Workspace::of_problem(folder)) {
    basis.add(version_of(workspace->known_solutions(id))).add(version_of(workspace->library()));
    basis.add(read_or_empty(workspace->test_data(id) / testgen::kManifestFile));
    basis.add(read_or_empty(workspace->languages()));
  }
  const nlohmann::json report = nlohmann::json::parse(verification);
  for (const nlohmann::json& solution : report.at("problems").at(0).at("solutions"))
    basis.add(solution.at("result").at("provenance").dump());
  return basis.hex();
}

}  // namespace judge::authoring
