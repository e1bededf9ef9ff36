#pragma once

#include "base/record.hpp"
#include "problem/problem.hpp"
#include "problem/question_fields.hpp"

template <>
struct judge::StoredByName<judge::ProblemFormat> {
  static std::string name(ProblemFormat format) { return format_name(format); }
  static ProblemFormat named(const std::string& name) {
    const Strings names = words(kFormatNames);
    if (!contains(names, name)) throw Error("this was stored by a newer judge");
    return static_cast<ProblemFormat>(std::ranges::find(names, name) - names.begin());
  }
};

namespace judge::jobs {

/// The stored form of a problem. Each list starts by binding every member, so that one added to the model
/// cannot be forgotten here. A few are bound but not stored, because they matter only while a problem is
/// read.
struct ProblemFields : QuestionFields {
  using QuestionFields::fields;

  static void fields(Limits& value, auto visit) {
    auto& [time, memory, output, count_address_space, scales_by_language] = value;
    visit("time_us", time);
    visit("memory", memory);
    visit("output", output);
    visit("count_address_space", count_address_space);
    visit("scales_by_language", scales_by_language);
  }
  static void fields(Comparison& value, auto visit) {
    auto& [kind, tolerance, exact_integers, relative_tolerance, ignores_case, counts_spaces, tells_layout] =
        value;
    visit("kind", kind);
    visit("tolerance", tolerance);
    visit("exact_integers", exact_integers);
    visit("relative_tolerance", relative_tolerance);
    visit("ignores_case", ignores_case);
    visit("counts_spaces", counts_spaces);
    visit("tells_layout", tells_layout);
  }
  static void fields(CheckerProtocol& value, auto visit) {
    auto& [convention, arguments, full_score, time_limit, scale, passes] = value;
    visit("convention", convention);
    visit("arguments", arguments);
    visit("full_score", full_score);
    visit("time_limit_us", time_limit);
    visit("scale", scale);
    visit("passes", passes);
  }
  static void fields(Group& value, auto visit) {
    auto& [name, points, scoring, depends_on, bounds] = value;
    visit("name", name);
    visit("points", points);
    visit("scoring", scoring);
    visit("depends_on", depends_on);
    visit("bounds", bounds);
  }
  static void fields(Recipe& value, auto visit) {
    auto& [bounds, shape, favour_edges, arguments, salt, generator, draws, seed] = value;
    visit("bounds", bounds);
    visit("shape", shape);
    visit("favour_edges", favour_edges);
    visit("arguments", arguments);
    visit("salt", salt);
    visit("generator", generator);
    visit("draws", draws, UnlessEmpty());
    visit("seed", seed, UnlessEmpty());
  }
  static void fields(TestSource& value, auto visit) {
    auto& [name, group, recipe, input, answer, sample, points, time_limit, memory_limit, comparison,
           checker_arguments, validator_arguments, arguments, files, text, answer_text] = value;
    visit("name", name);
    visit("group", group);
    visit("recipe", recipe);
    visit("input", input);
    visit("answer", answer);
    visit("sample", sample);
    visit("points", points);
    visit("time_limit_us", time_limit);
    visit("memory_limit", memory_limit);
    visit("comparison", comparison);
    visit("checker_arguments", checker_arguments);
    visit("validator_arguments", validator_arguments);
    visit("text", text, UnlessEmpty());
  }
  static void fields(Statement& value, auto visit) {
    auto& [language, form, file] = value;
    visit("language", language);
    visit("form", form);
    visit("file", file);
  }
  static void fields(Wrapping& value, auto visit) {
    auto& [before, after] = value;
    visit("before", before);
    visit("after", after);
  }
  static void fields(ScoreNode::Child& value, auto visit) {
    auto& [is_test, index] = value;
    visit("is_test", is_test);
    visit("index", index);
  }
  static void fields(ScoreNode& value, auto visit) {
    auto& [children, group, stops_at_rejection, has_own_grader, flags, accept_score, reject_score] = value;
    visit("children", children);
    visit("group", group);
    visit("stops_at_rejection", stops_at_rejection);
    visit("has_own_grader", has_own_grader);
    visit("flags", flags);
    visit("accept_score", accept_score);
    visit("reject_score", reject_score);
  }
  static void fields(Package& value, auto visit) {
    // A contest needs no labelled solutions, and its time limits are settled.
    auto& [format, root, solutions, warnings, time_rule, score_tree, tree_score, validators, valid_status,
           more_checkers, languages, include_folders, constants, included, working_files, extensions,
           largest_source] = value;
    visit("format", format);
    visit("root", root);
    visit("score_tree", score_tree);
    visit("tree_score", tree_score);
    visit("validators", validators);
    visit("valid_status", valid_status);
    visit("more_checkers", more_checkers);
    visit("languages", languages);
    visit("include_folders", include_folders);
    visit("constants", constants);
    visit("included", included);
    visit("working_files", working_files);
    visit("extensions", extensions);
    visit("largest_source", largest_source);
  }
  static void fields(Rules& value, auto visit) {
    auto& [languages, flags, forbid, require, leaks] = value;
    visit("languages", languages);
    visit("flags", flags);
    visit("forbid", forbid);
    visit("require", require);
    visit("leaks", leaks);
  }
  static void fields(Project& value, auto visit) {
    auto& [build, program, required, provided, usual_files] = value;
    visit("build", build);
    visit("program", program);
    visit("required", required);
    visit("provided", provided);
    visit("usual_files", usual_files);
  }
  static void fields(Problem& value, auto visit) {
    auto& [id, folder, title, statements, attachments, limits, comparison, protocol, many_answers, input_file,
           output_file, raw_bytes, test_encoding, names_test_encoding, programs, library, grader_files,
           wrappings, bounds, declares_groups, groups, tests, ready_made, package, rules, unit_tests,
           description, accepted, has_default_tests, choice, takes_arguments, data_files, compared_files,
           exit_rule, call_grammar, project, awaits_unit_tests, questions, labels] = value;
    visit("id", id);
    visit("folder", folder);
    visit("title", title);
    visit("statements", statements);
    visit("attachments", attachments);
    visit("limits", limits);
    visit("comparison", comparison);
    visit("protocol", protocol);
    visit("many_answers", many_answers);
    visit("input_file", input_file);
    visit("output_file", output_file);
    visit("raw_bytes", raw_bytes);
    visit("test_encoding", test_encoding);
    visit("programs", programs);
    visit("library", library);
    visit("grader_files", grader_files);
    visit("wrappings", wrappings);
    visit("bounds", bounds);
    visit("declares_groups", declares_groups);
    visit("groups", groups);
    visit("tests", tests);
    visit("ready_made", ready_made);
    visit("package", package);
    visit("rules", rules, UnlessEmpty());
    visit("unit_tests", unit_tests, UnlessEmpty());
    visit("description", description, UnlessEmpty());
    visit("accepted", accepted, UnlessEmpty());
    visit("takes_arguments", takes_arguments, UnlessEmpty());
    visit("data_files", data_files, UnlessEmpty());
    visit("compared_files", compared_files, UnlessEmpty());
    visit("exit_rule", exit_rule, UnlessEmpty());
    visit("call_grammar", call_grammar, UnlessEmpty());
    visit("project", project, UnlessEmpty());
    visit("questions", questions, UnlessEmpty());
  }
};

}  // namespace judge::jobs
