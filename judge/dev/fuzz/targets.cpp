#include "fuzz/targets.hpp"

#include <fcntl.h>

#include <cmath>
#include <set>

#include "archive/writer.hpp"
#include "authoring/next_year.hpp"
#include "authoring/yaml_text.hpp"
#include "base/moment.hpp"
#include "check/compare.hpp"
#include "contest/contest_file.hpp"
#include "course/course_file.hpp"
#include "course/site_file.hpp"
#include "formats/catalogue.hpp"
#include "grade/answer_sheet.hpp"
#include "http/message.hpp"
#include "inputs/generation.hpp"
#include "inputs/inference.hpp"
#include "inputs/validation.hpp"
#include "intake/mapping.hpp"
#include "intake/upload.hpp"
#include "lti/launch.hpp"
#include "lti/services.hpp"
#include "markup/markdown.hpp"
#include "people/accounts_file.hpp"
#include "problem/test_text.hpp"
#include "similarity/ranking.hpp"
#include "variants/probes.hpp"
#include "variants/schema.hpp"

namespace judge::fuzz {
namespace {

void require(bool condition, const char* property) {
  if (!condition) throw std::logic_error(property);
}

void unless_refused(const std::function<void()>& parse) {
  try {
    parse();
  } catch (const InputError& refusal) {
    require(*refusal.what() != 0, "a refusal says why");
  }
}

void limits(std::string_view bytes) {
  unless_refused(
      [&] { require(parse_duration(to_string(parse_duration(bytes))) > Duration(), "a time is positive"); });
  unless_refused([&] { require(parse_size(bytes) >= Bytes(), "no size is negative"); });
  unless_refused([&] { require(parse_span(bytes) >= Duration(), "no span is negative"); });
  unless_refused([&] { to_string(parse_moment(bytes).moment); });
  unless_refused([&] { authoring::parse_shift(std::string(bytes)); });
}

/// A | parts the description from an input.
void descriptions(std::string_view bytes) {
  unless_refused([&] {
    const std::size_t bar = std::min(bytes.find('|'), bytes.size());
    const inputs::Description description = inputs::parse_description(valid_utf8(bytes.substr(0, bar)));
    validate_input(description, bytes.substr(bar).substr(bar < bytes.size() ? 1 : 0), description.bounds);
    try {
      generate_input(description, {bytes.size(), description.bounds, "", bytes.size() % 2 == 1});
    } catch (const Error& error) {
      require(has_text(error.what(), "bounds"), "a failure to generate blames the bounds");
    }
  });
}

/// A | parts the inputs.
void inferences(std::string_view bytes) {
  const Strings tests = split(bytes, "|");
  // With the usual amount of work, the fuzzer would try an input every few seconds.
  const inputs::Inference inference = inputs::infer_description(tests, inputs::kMostInferenceWork / 500);
  require(inference.description.has_value() == inference.reason.empty(),
          "there is a description or a reason");
  for (const std::string& test : inference.description ? tests : Strings())
    require(!validate_input(*inference.description, test, inference.description->bounds).objection,
            "it accepts each test");
}

/// A source's first byte chooses its grammar.
syntax::Grammar grammar_for(std::string_view bytes) {
  using enum syntax::Grammar;
  if (bytes.starts_with('p')) return python;
  if (bytes.starts_with('j')) return java;
  if (bytes.starts_with('o')) return other;
  return bytes.starts_with('c') ? c : cpp;
}

void sources(std::string_view bytes) {
  if (bytes.empty()) return;
  const syntax::SyntaxTree tree(bytes.substr(1), grammar_for(bytes));
  const std::vector<edits::Edit> edits =
      edits::edits_of(tree, {{{"Sum: 1.50\n", "2"}}, [](std::string_view) { return true; }});
  std::map<std::size_t, const edits::Edit*> batch;
  for (const edits::Edit& edit : edits) {
    require(
        std::ranges::count(spliced(tree.source, edit.splices), '\n') == std::ranges::count(tree.source, '\n'),
        "no line moves");
    if (batch.size() < 50 && !tree.is_python() && variants::can_be_varied(tree) &&
        variants::fits_schema(tree, edit))
      batch.emplace(batch.size() + 1, &edit);
  }
  if (variants::can_be_varied(tree))
    require(variants::with_probes(tree, {}).text.size() >= tree.source.size(), "probes only add");
  if (!batch.empty())
    require(!variants::schema_of(tree, batch).empty() && !variants::traced_source(tree).empty(),
            "there is a schema");
}

void copies(std::string_view bytes) {
  const similarity::SourceText source{valid_utf8(bytes), grammar_for(bytes)};
  const std::vector<similarity::ComparedProgram> programs{{source, 0}, {source, 1}};
  const similarity::Cohort cohort(programs, {});
  require(cohort.compare(0, 1).score <= 1, "a score is a share");
  for (const similarity::TextRange& range : cohort.matches(0, 1))
    require(range.begin < range.end && range.end <= source.text.size(), "a match lies within the source");
}

/// A | parts a YAML file from a value to put into it.
void yaml_edits(std::string_view bytes) {
  const std::size_t bar = std::min(bytes.find('|'), bytes.size());
  const std::string value = printable(bytes.substr(bar));
  unless_refused([&] {
    authoring::YamlText file(bytes.substr(0, bar), "a.yaml");
    file.set_list("problems", {"a", yaml_scalar(value)});
    file.put_source({"bounds", "input"}, file.source_of({"bounds", "input"}));
    file.set("title", yaml_scalar(value));
    require(authoring::YamlText(file.text(), "a.yaml").root().at("title").text() == value,
            "a value is read back");
  });
}

/// The first byte chooses the comparison, and a | parts the answer from the output.
void comparisons(std::string_view bytes) {
  const std::size_t bar = bytes.find('|', 1);
  if (bar == std::string_view::npos) return;
  const unsigned choice = static_cast<unsigned char>(bytes.front());
  const Comparison comparison{.kind = static_cast<Comparison::Kind>(choice % 8 % 6),
                              .exact_integers = (choice & 8U) != 0,
                              .ignores_case = (choice & 16U) != 0,
                              .counts_spaces = (choice & 32U) != 0,
                              .tells_layout = (choice & 64U) != 0};
  const std::string_view answer = bytes.substr(1, bar - 1);
  const std::string_view output = bytes.substr(bar + 1);
  const Judgement judgement = compare(Fd::in_memory(answer), Fd::in_memory(output), comparison);
  const bool accepted = judgement.verdict == Verdict::AC;
  require(is_utf8(judgement.message.en) && is_utf8(judgement.message.zh), "messages are text");
  require(matches(Fd::in_memory(answer), Fd::in_memory(output), comparison) == accepted, "both ways agree");
  require(matches(Fd::in_memory(answer), Fd::in_memory(answer), comparison), "an answer matches itself");
  if (choice == 0) require(accepted == (words(answer) == words(output)), "tokens are words");
}

/// Each @ starts a file of an archive: its path, and from the next line its contents. Building the archive
/// lets changes get past its checksums.
std::string zipped(std::string_view bytes) {
  FileSet files;
  for (const std::string& piece : split(bytes, "@")) {
    const std::string name = printable(first_line(piece), 100);
    if (!trim(name).empty() && !name.ends_with('/')) files[name] = piece.substr(first_line(piece).size());
  }
  return archive::zip(files);
}

Problem stand_in(const std::string& id) {
  return {.id = id, .folder = id, .title = {id}, .groups = {{"main", 100}}};
}

void pages(std::string_view bytes) {
  const markup::Pictures none = [](const std::string&) { return std::nullopt; };
  unless_refused([&] {
    for (const std::string& html : {markup::markdown_to_html(bytes, none), markup::clean_html(bytes, none)})
      require(!has_text(lowercase(html), "<script"), "no script is left");
  });
  const http::Fields fields = http::parse_form(bytes);
  require(http::parse_form(http::encode_form(fields)) == fields, "a form survives being sent again");
  const http::Request request{"GET", std::string(bytes), {{"cookie", std::string(bytes)}}};
  require(request.path().size() + request.cookie("a").size() <= 2 * bytes.size(), "nothing grows");
}

void answers(std::string_view bytes) {
  unless_refused([&] { grade::parse_answers(std::string(bytes), grade::kAnswersFile); });
  const std::string typed = valid_utf8(bytes.substr(0, 500));
  const grade::Answers given{{"a", {typed}}, {"b", {typed, "1"}}};
  const std::string text = grade::answers_text(given);
  // YAML cannot hold Unicode's noncharacters, and they are replaced.
  if (!trim(typed).empty() && !has_text(text, "\ufffd"))
    require(grade::parse_answers(text, grade::kAnswersFile) == given, "answers are read back");
  unless_refused([&] { grade::parse_asked(std::string(bytes)); });
}

void test_texts(std::string_view bytes) {
  const TextParts parts = parts_of(bytes);
  require(parts_of(to_text(parts)) == parts, "a test's parts are read back");
  unless_refused([&] {
    const Strings arguments = parse_arguments(bytes);
    require(parse_arguments(quoted_arguments(arguments)) == arguments, "arguments are read back");
  });
}

/// The bytes are tried as a token, a launch's claims, a set of keys and a Link header.
void launches(std::string_view bytes) {
  static const lti::Token signed_by_another =
      lti::Token::parse(lti::SigningKey::generate().sign({{"sub", "a"}})).value();
  const lti::Json json = lti::parse_json(bytes);
  require(!signed_by_another.is_signed_by(json), "no other key has signed a token");
  lti::Token::parse(bytes);
  require(has_text(bytes, lti::next_page_in(bytes)), "the next page is one that was named");
  unless_refused([&] {
    const lti::Launch launch =
        lti::read_launch(json, {"https://platform.example", "client"}, "nonce", Moment());
    require(!launch.person.subject.empty() && !launch.context.id.empty(), "a launch says who and where");
    require(is_utf8(launch.person.name) && is_utf8(launch.context.title), "names are text");
    require(!launch.link_request || lowercase(launch.link_request->return_url).starts_with("http"),
            "a teacher is sent back to a page");
  });
}

}  // namespace

fs::path Targets::write(const fs::path& name, std::string_view bytes) const {
  Fd::open(folder_.path() / name, O_WRONLY | O_CREAT | O_TRUNC).write(bytes);
  return folder_.path() / name;
}

void Targets::sheets(std::string_view bytes) const {
  const fs::path file = write("sheet.csv", bytes);
  unless_refused([&] { people::read_roster(file); });
  unless_refused([&] { people::read_accounts(file); });
}

void Targets::settings(std::string_view bytes) const {
  const fs::path file = write("settings.yaml", bytes);
  std::vector<Message> notices;
  unless_refused([&] { contest::read_contest_file(file, languages_); });
  unless_refused([&] { course::read_outline(file, notices); });
  unless_refused([&] { course::read_site_file(Yaml::load_settings(file, notices)); });
  unless_refused([&] {
    intake::read_assignment(
        file, [](const std::string& id) { return std::vector{stand_in(id)}; }, languages_);
  });
}

void Targets::workbooks(std::string_view bytes) const {
  unless_refused([&] { people::read_roster(write("sheet.xlsx", zipped(bytes))); });
}

void Targets::uploads(std::string_view bytes) const {
  for (const std::string& sent : {std::string(bytes), zipped(bytes)}) {
    unless_refused([&] {
      const intake::GatheredProgram program = intake::read_upload(
          {{"work.zip", sent}},
          {languages_, Problem(), {&languages_.named("c"), &languages_.named("python3")}}, "");
      for (const auto& [name, text] : program.submission.files)
        require(!name.starts_with('/') && !contains(split(name, "/"), ".."), "no file leads outside");
    });
  }
}

/// Each line is the path of a program in a download.
void Targets::names(std::string_view bytes) const {
  const Strings lines = split(bytes, "\n");
  std::set<std::string> paths;
  for (const std::string& line : lines) paths.insert(join(split(line, "/"), "/"));
  paths.erase("");
  intake::Download download;
  for (const std::string& path : paths) {
    const bool is_code = languages_.of_file(intake::source_name(path, languages_)) != nullptr;
    download.files.push_back(
        {path, is_code ? intake::File::Kind::code : intake::File::Kind::other, "int main() {} // " + path});
  }
  const intake::AssignmentFile assignment =
      intake::assignment_of({stand_in("sum"), stand_in("safe-king")}, languages_);
  const std::vector<people::Student> students{{"00260101", "Ann"}, {"s4", "Sam Sample", {"sam_s"}, "77001"}};
  for (const auto& roster : {std::optional(students), std::optional<std::vector<people::Student>>()}) {
    const intake::Mapping mapping = map_download(download, assignment, languages_, roster);
    std::set<std::string> accounted;
    for (const intake::DownloadedHandIn& hand_in : mapping.hand_ins)
      accounted.insert(hand_in.files.begin(), hand_in.files.end());
    for (const intake::UngradedFile& ungraded : mapping.unmatched) accounted.insert(ungraded.file);
    for (const intake::UngradedFile& ungraded : mapping.ignored) accounted.insert(ungraded.file);
    require(accounted == paths, "every file is accounted for");
  }
}

/// Each @ starts a file: its path, and from the next line its contents. A lone file is given by its name.
void Targets::packages(std::string_view bytes) const {
  const TemporaryFolder scratch(folder_.path());
  const fs::path package = scratch.path() / "package";
  for (const std::string& piece : split(bytes, "@")) {
    const std::string name(first_line(piece));
    if (name.empty() || name.front() == '/' || has_text(name, "..") || printable(name) != name) continue;
    std::error_code clash;
    fs::create_directories((package / name).parent_path(), clash);
    if (const Fd file = Fd::try_open(package / name, O_WRONLY | O_CREAT | O_TRUNC))
      file.write(piece.substr(std::min(name.size() + 1, piece.size())));
  }
  const std::vector<fs::path> files = fs::exists(package) ? list_files(package) : std::vector<fs::path>();
  unless_refused([&] {
    const formats::Catalogue catalogue(languages_.extensions(), [&] { return scratch.path() / "unpacked"; });
    for (const formats::Listed& listed : catalogue.list(files.size() == 1 ? package / files[0] : package)) {
      const Problem problem = listed.read();
      require(problem.limits.time > Duration() && problem.limits.memory > Bytes(), "limits are positive");
      for (const TestSource& test : problem.tests)
        require(test.group < problem.groups.size(), "a test has a group");
      for (const Group& group : problem.groups) require(std::isfinite(group.points), "points are finite");
    }
  });
}

void Targets::feed(const std::string& target, std::string_view bytes) const {
  const std::map<std::string, std::function<void()>> targets{
      {"limits", [&] { limits(bytes); }},         {"comparisons", [&] { comparisons(bytes); }},
      {"pages", [&] { pages(bytes); }},           {"sheets", [&] { sheets(bytes); }},
      {"settings", [&] { settings(bytes); }},     {"names", [&] { names(bytes); }},
      {"packages", [&] { packages(bytes); }},     {"descriptions", [&] { descriptions(bytes); }},
      {"inferences", [&] { inferences(bytes); }}, {"sources", [&] { sources(bytes); }},
      {"copies", [&] { copies(bytes); }},         {"edits", [&] { yaml_edits(bytes); }},
      {"workbooks", [&] { workbooks(bytes); }},   {"uploads", [&] { uploads(bytes); }},
      {"answers", [&] { answers(bytes); }},       {"tests", [&] { test_texts(bytes); }},
      {"launches", [&] { launches(bytes); }}};
  targets.at(target)();
}

}  // namespace judge::fuzz
