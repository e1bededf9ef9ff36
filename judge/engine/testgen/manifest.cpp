#include "testgen/manifest.hpp"

#include <yaml-cpp/emitter.h>

#include "base/yaml.hpp"

namespace judge::testgen {
namespace {

/// A manifest without a choice is written as format 1, which is all that it needs.
constexpr int kFormat = 2;

Recipe read_recipe(const Yaml& entry) {
  if (const auto draws = entry.find("draws")) return {.draws = draws->text() + " "};
  Recipe recipe{.shape = entry.at("shape").text(),
                .favour_edges = entry.at("edges").boolean(),
                .seed = entry.at("seed").integer(0, INT64_MAX)};
  for (const Yaml& bound : entry.entries_at("bounds")) {
    const std::vector<Yaml> ends = bound.items();
    if (ends.size() != 2) bound.fail("expected two numbers");
    recipe.bounds[bound.key()] = {ends[0].integer(INT64_MIN, INT64_MAX),
                                  ends[1].integer(INT64_MIN, INT64_MAX)};
  }
  return recipe;
}

Choice read_choice(const Yaml& root) {
  Choice choice;
  for (const Yaml& weight : root.entries_at("weights")) choice.weights[weight.key()] = weight.real(1e-6, 1e6);
  const std::optional<Yaml> chosen = root.find("chosen");
  if (!chosen) return choice;
  choice.inputs = chosen->at("inputs").text();
  choice.programs = chosen->at("programs").text();
  choice.cases = chosen->at("cases").text();
  choice.avoids_a_fault = chosen->at("avoids_a_fault").boolean();
  for (const Yaml& entry : chosen->items_at("tests")) choice.recipes.push_back(read_recipe(entry));
  return choice;
}

void write_recipe(YAML::Emitter& out, const Recipe& recipe) {
  out << YAML::Flow << YAML::BeginMap;
  if (recipe.seed) {
    out << "seed" << *recipe.seed << "shape" << recipe.shape << "edges" << recipe.favour_edges << "bounds"
        << YAML::BeginMap;
    for (const auto& [name, range] : recipe.bounds)
      out << name << YAML::BeginSeq << range.low << range.high << YAML::EndSeq;
    out << YAML::EndMap;
  } else {
    out << "draws" << YAML::DoubleQuoted << std::string(trim(recipe.draws));
  }
  out << YAML::EndMap;
}

void write_choice(YAML::Emitter& out, const Choice& choice) {
  if (!choice.inputs.empty()) {
    out << "chosen" << YAML::BeginMap << "inputs" << choice.inputs << "programs" << choice.programs << "cases"
        << choice.cases << "avoids_a_fault" << choice.avoids_a_fault << "tests" << YAML::BeginSeq;
    for (const Recipe& recipe : choice.recipes) write_recipe(out, recipe);
    out << YAML::EndSeq << YAML::EndMap;
  }
  if (choice.weights.empty()) return;
  out << "weights" << YAML::BeginMap;
  for (const auto& [name, weight] : choice.weights) out << name << fmt::format("{}", weight);
  out << YAML::EndMap;
}

Manifest manifest_in(const Yaml& root) {
  root.require_format(kFormat);
  Manifest manifest{root.at("seed").integer(0, INT64_MAX), {}, read_choice(root)};
  for (const Yaml& test : root.at("tests").entries()) {
    // When a test is removed, its files are deleted by this name, so the name must stay inside the folder.
    const fs::path name = test.key();
    if (name.is_absolute() || contains(name, "..")) test.fail("this is not the name of a test");
    manifest.tests[name] = {test.at("in").text(), test.at("ans").text()};
  }
  return manifest;
}

}  // namespace

std::optional<Manifest> Manifest::read(const fs::path& file) {
  if (!fs::exists(file)) return std::nullopt;
  return manifest_in(Yaml::load(file, mebibytes(64)));
}

Manifest Manifest::parse(const std::string& text) {
  return manifest_in(Yaml::from_text(text, kManifestFile));
}

std::string Manifest::text() const {
  YAML::Emitter out;
  out << YAML::Comment("Written by `judge gen`: the SHA-256 of each test's input and answer.")
      << YAML::BeginMap;
  out << "format" << (choice == Choice() ? 1 : kFormat) << "seed" << seed;
  write_choice(out, choice);
  out << "tests" << YAML::BeginMap;
  for (const auto& [name, digests] : tests) {
    out << name << YAML::BeginMap << "in" << digests.input << "ans" << digests.answer << YAML::EndMap;
  }
  out << YAML::EndMap << YAML::EndMap;
  return std::string(out.c_str()) + "\n";
}

}  // namespace judge::testgen
