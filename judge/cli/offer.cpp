#include <fmt/format.h>

#include "asking/offers.hpp"
#include "cli/session.hpp"
#include "testgen/manifest.hpp"

namespace judge::cli {
namespace {

void accept(const asking::Offer& offer, const fs::path& manifest, const Workspace& workspace) {
  if (fs::exists(fs::symlink_status(workspace.problem(offer.id))))
    throw InputError(workspace.problem(offer.id).string() + " exists already");
  create_folder(workspace.problem(offer.id),
                [&](const fs::path& staging) { create_files(staging, offer.files); });
  // The blanks were tried on the tests that it chooses.
  if (offer.kind == asking::Offer::Kind::blanks && fs::exists(manifest))
    write_atomically(workspace.test_data(offer.id) / testgen::kManifestFile, read_or_empty(manifest));
}

}  // namespace

ExitStatus offer_command(Arguments& arguments) {
  Options options;
  std::string typed;
  Strings accepted;
  arguments.required("PROBLEM", typed, "A problem with a reference");
  arguments.option("--accept", "IDS", "Add these offers to the workspace; their ids between commas, or all",
                   [&](const std::string& text) { accepted = typed_items(text); });
  options.declare_running(arguments);
  options.declare_locale(arguments);
  arguments.parse();

  Session session(options, {typed});
  if (!accepted.empty()) session.workspace();
  const Problem problem = session.read_problem(typed);
  testgen::ProblemPrograms programs(session.engine(), problem);
  grade::Grader grader(programs, session.data_folder(problem));
  const std::vector<asking::Offer> offers = asking::offers_for(grader);
  Strings ids;
  for (const asking::Offer& offer : offers) ids.push_back(offer.id);
  if (accepted == Strings{"all"}) accepted = ids;
  for (const std::string& id : accepted) {
    if (!contains(ids, id)) throw InputError("there is no offer " + in_quotes(id) + suggestion(id, ids));
  }
  report::Json entries = report::Json::array();
  for (const asking::Offer& offer : offers) {
    const bool is_accepted = contains(accepted, offer.id);
    if (is_accepted)
      accept(offer, session.data_folder(problem) / testgen::kManifestFile, session.workspace());
    report::Json notes = report::Json::array();
    std::string text =
        fmt::format("{}{}\n", session.terminal().paint(Colour::bold, offer.id), is_accepted ? ": added" : "");
    for (const Message& note : offer.notes) {
      notes.push_back({{"en", note.en}, {"zh", note.in_chinese()}});
      text += indented(note.in(options.chinese()), "  ");
    }
    entries.push_back({{"problem", offer.id},
                       {"kind", to_string(offer.kind)},
                       {"program", offer.program},
                       {"notes", notes},
                       {"accepted", is_accepted}});
    if (accepted.empty()) text += fmt::format("\n{}\n", indented(printable(offer.program), "    "));
    if (accepted.empty() || is_accepted) session.say(text);
  }
  if (offers.empty()) session.say("No sound question could be made of this reference.\n");
  if (!offers.empty() && accepted.empty())
    session.say(fmt::format("To add one: judge offer {} --accept {}\n", typed, ids.front()));
  session.answer({{"problem", problem.id}, {"offers", entries}});
  return ExitStatus::done;
}

}  // namespace judge::cli
