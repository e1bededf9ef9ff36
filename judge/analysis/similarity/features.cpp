#include "similarity/feature_list.hpp"

namespace judge::similarity {
namespace {

constexpr std::size_t kDetailLength = 3;
/// Honest students' shorter programs often have one structure.
constexpr std::size_t kStatementsOfALongProgram = 30;

/// Returns a hash of all of them.
std::uint64_t add_details(const Tokens& tokens, const Skeleton& skeleton, FeatureList& features) {
  std::vector<Symbol> symbols;
  symbols.reserve(tokens.size());
  for (const Token& token : tokens)
    symbols.push_back({skeleton.own_names.contains(token.text) && token.text != "main" ? "" : token.text});
  const std::uint64_t whole = Hash(Feature::Kind::detail).add(symbols).value();
  for (Symbol& symbol : symbols) {
    if (is_one_of(symbol.text, "> >=")) symbol.text = symbol.text == ">" ? "<" : "<=";
  }
  for (const bool is_bare : {false, true}) {
    // Moving code into a function brings brackets and pointers with it.
    if (is_bare) std::erase_if(symbols, [](const Symbol& each) { return is_one_of(each.text, "( ) * &"); });
    for (std::size_t at = 0; at + kDetailLength <= symbols.size(); ++at) {
      const auto run = std::span(symbols).subspan(at, kDetailLength);
      // None spans two statements, since those can be moved.
      if (std::ranges::none_of(run.first(kDetailLength - 1),
                               [](const Symbol& each) { return is_one_of(each.text, "; { }"); }))
        features.add(Hash(Feature::Kind::detail).add(is_bare ? 1U : 0U).add(run));
    }
  }
  return whole;
}

}  // namespace

Features features_of(const SourceText& source, bool is_starter) {
  const Tokens tokens = tokenise(source.text, source.grammar);
  const Skeleton skeleton = skeleton_of({source.text, source.grammar}, tokens);
  FeatureList features;
  const std::size_t statements = add_structure(inlined(skeleton), skeleton, features);
  std::uint64_t structure = 0;
  for (const Feature& each : features.all) structure += Feature::is_structure(each.kind) ? each.hash : 0;
  for (const SkeletonFunction& function : skeleton.functions) {
    if (is_starter) add_structure(function.body, skeleton, features);
  }
  for (const std::string_view name : skeleton.own_names) features.add(Hash(Feature::Kind::name).add(name));
  const std::uint64_t details = add_details(tokens, skeleton, features);
  add_traits(source.text, tokens, skeleton, features);
  return {std::move(features.all), statements >= kStatementsOfALongProgram ? structure : structure + details};
}

std::shared_ptr<const Profile> profile_of(const SourceText& source) {
  const Features features = features_of(source);
  Profile profile{.family = features.family};
  profile.hashes.reserve(features.all.size());
  profile.kinds.reserve(features.all.size());
  for (const Feature& feature : features.all) {
    profile.hashes.push_back(feature.hash);
    profile.kinds.push_back(feature.kind);
    if (Feature::is_trait(feature.kind)) profile.trait_texts.emplace_back(feature.place);
  }
  return std::make_shared<const Profile>(std::move(profile));
}

}  // namespace judge::similarity
