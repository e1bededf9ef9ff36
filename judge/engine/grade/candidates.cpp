#include "grade/candidates.hpp"

#include <ranges>

#include "testgen/own_main.hpp"
#include "toolchain/java.hpp"
#include "toolchain/mentions.hpp"

namespace judge::grade {
namespace {

using toolchain::Reading;
using OwnMain = Reading::OwnMain;

Candidate::Way after_rejection(Reading reading) {
  return {std::move(reading), {Verdict::CE, Verdict::RV}};
}

Strings without_file(Strings files, const std::string& file) {
  std::erase(files, file);
  return files;
}

void add_if_new(std::vector<Candidate>& candidates, Candidate candidate) {
  if (!contains(candidates | std::views::transform(&Candidate::sources), candidate.sources()))
    candidates.push_back(std::move(candidate));
}

/// `first`, and as many of `others` as go with them and with each other, the nearest first.
Strings filled_up(Strings first, Strings others,
                  const std::function<bool(const std::string&, const std::string&)>& clash) {
  std::ranges::stable_sort(
      others, {}, [&](const std::string& each) { return toolchain::distance_between(first.front(), each); });
  for (const std::string& other : others) {
    if (std::ranges::none_of(first,
                             [&](const std::string& each) { return each == other || clash(each, other); }))
      first.push_back(other);
  }
  return first;
}

Strings sorted(Strings files) {
  std::ranges::sort(files);
  return files;
}

bool share_a_type(const FileSet& texts, const std::string& first, const std::string& second) {
  const Strings types = toolchain::java_types(texts.at(first));
  return std::ranges::find_first_of(types, toolchain::java_types(texts.at(second))) != types.end();
}

/// The sources that compile by themselves, as the linker sees them.
class ObjectFiles {
 public:
  void add(const std::string& name, toolchain::Symbols symbols) {
    names_.push_back(name);
    symbols_[name] = std::move(symbols);
  }

  const Strings& names() const { return names_; }
  bool has_main(const std::string& file) const { return symbols_.at(file).defined.contains("main"); }

  bool clash(const std::string& first, const std::string& second) const {
    return first != second && std::ranges::any_of(symbols_.at(first).defined, [&](const std::string& name) {
             return symbols_.at(second).defined.contains(name);
           });
  }

  /// Those that define something which another does too.
  Strings rivals() const {
    Strings found;
    for (const std::string& name : names_) {
      if (std::ranges::any_of(names_, [&](const std::string& other) { return clash(name, other); }))
        found.push_back(name);
    }
    return found;
  }

  Strings with_all_that_fit(Strings first) const {
    return sorted(filled_up(std::move(first), names_, std::bind_front(&ObjectFiles::clash, this)));
  }

  /// `start`, and those of `among` that it needs.
  Strings needed_by(const std::string& start, const Strings& among) const {
    Strings needed{start};
    for (std::size_t next = 0; next < needed.size(); ++next) {
      for (const std::string& other : among) {
        if (!contains(needed, other) && needs(needed[next], other)) needed.push_back(other);
      }
    }
    return sorted(std::move(needed));
  }

  /// A file that no other needs is likelier to be a stray, and the more so if it has no main.
  Strings strays_first(const Strings& files) const {
    Strings ordered = files;
    std::ranges::stable_sort(ordered, {}, [&](const std::string& file) {
      return std::pair(std::ranges::any_of(files, [&](const std::string& user) { return needs(user, file); }),
                       has_main(file));
    });
    return ordered;
  }

 private:
  bool needs(const std::string& user, const std::string& provider) const {
    const toolchain::Symbols& offered = symbols_.at(provider);
    return std::ranges::any_of(symbols_.at(user).needed, [&](const std::string& name) {
      return offered.defined.contains(name) || offered.weak.contains(name);
    });
  }

  Strings names_;
  std::map<std::string, toolchain::Symbols> symbols_;
};

/// One for each main, and for each choice between files that define the same thing.
std::vector<Candidate> programs_among(const ObjectFiles& objects) {
  std::vector<Candidate> candidates;
  const Strings rivals = objects.rivals();
  for (const std::string& start : objects.names()) {
    if (!objects.has_main(start)) continue;
    Strings choices = rivals;
    std::erase_if(choices,
                  [&](const std::string& each) { return each == start || objects.clash(start, each); });
    choices.push_back(start);
    for (const std::string& choice : choices) {
      const Strings all =
          objects.with_all_that_fit(choice == start ? Strings{start} : Strings{start, choice});
      const Strings needed = objects.needed_by(start, all);
      if (contains(needed, choice)) add_if_new(candidates, {choice, {{{needed}}, after_rejection({all})}});
    }
  }
  return candidates;
}

/// For code that the teacher's calls. What that needs cannot be known until it is built with the author's.
std::vector<Candidate> libraries_among(const ObjectFiles& objects, const std::optional<std::string>& header) {
  std::vector<Candidate> candidates;
  Strings choices = objects.rivals();
  if (choices.empty() && !objects.names().empty()) choices = {objects.names().front()};
  for (const std::string& choice : choices) {
    const Strings all = objects.with_all_that_fit({choice});
    Candidate candidate{choice, {{{all}}, {{all, "", "", OwnMain::disarmed}, {Verdict::CE}}}};
    // A main that cannot be blanked out may be at fault as well as a stray file.
    const auto add_narrower = [&](Strings sources, const std::string& start) {
      const bool has_main = std::ranges::any_of(sources, std::bind_front(&ObjectFiles::has_main, &objects));
      candidate.ways.push_back(after_rejection(
          {std::move(sources), start, "", has_main ? OwnMain::disarmed : OwnMain::set_aside}));
    };
    if (header) add_narrower(all, *header);
    for (const std::string& file : all.size() > 1 ? objects.strays_first(all) : Strings())
      add_narrower(without_file(all, file), "");
    for (const std::string& file : all) add_narrower(objects.needed_by(file, all), "");
    add_if_new(candidates, std::move(candidate));
  }
  return candidates;
}

}  // namespace

CandidateFinder::CandidateFinder(testgen::ProblemPrograms& programs, const toolchain::Submission& submission)
    : programs_(programs),
      submission_(submission),
      language_(*submission.language),
      whole_(programs.arrange(submission)),
      texts_(programs.problem().raw_bytes ? submission.files : texts_of(submission)) {}

std::vector<Candidate> CandidateFinder::whole() const {
  std::vector<Candidate> candidates;
  if (whole_.project) return {as_one_program()};
  if (language_.entry_is_java_class && programs_.calls() != nullptr) return by_called_file();
  if (language_.starts_in_a_file()) candidates = by_start_file();
  if (language_.entry_is_java_class && !teacher_starts()) candidates = by_start_class(submission_.reading);
  if (!candidates.empty()) return candidates;
  candidates = {as_one_program()};
  // The author's own solution.EXT may be a starter that was never filled in.
  const std::string solution = "solution" + language_.extensions.front();
  if (whole_.includes_solution && whole_.own_start == solution) {
    candidates.front().name = solution;
    for (const std::string& file : without_file(submission_.sources(), solution))
      candidates.push_back({file, {{{{}, file}}}, /*is_used=*/true});
  }
  return candidates;
}

std::vector<Candidate> CandidateFinder::narrower() const {
  if (submission_.files.size() == 1 || language_.starts_in_a_file() || whole_.project) return {};
  if (language_.is_c_or_cpp()) return by_symbols();
  return language_.entry_is_java_class ? by_java_types() : by_main();
}

toolchain::Build CandidateFinder::build(const Reading& reading) const {
  const toolchain::Sources sources = programs_.arrange(submission_.read_as(reading));
  Engine& engine = programs_.engine();
  return engine.machine.among_others([&] { return engine.builder.build(language_, sources); });
}

Candidate CandidateFinder::as_one_program() const {
  Candidate candidate{submission_.files.begin()->first, {{submission_.reading}}};
  if (!whole_.miscased.empty()) {
    Reading as_named = submission_.reading;
    as_named.keeps_letter_case = true;
    candidate.ways.push_back({as_named, {Verdict::CE, Verdict::RE}});
  }
  if (teacher_starts()) {
    Reading disarmed = submission_.reading;
    disarmed.own_main = OwnMain::disarmed;
    candidate.ways.push_back({disarmed, {Verdict::CE}});
  }
  return candidate;
}

std::vector<Candidate> CandidateFinder::by_start_file() const {
  const bool is_python = language_.is_python();
  const bool is_wrapped = !whole_.harness.wrapped_file.empty();
  const Strings all = submission_.sources();
  const toolchain::Mentions mentions(texts_, language_);
  const auto runs = [&](const std::string& file) {
    return testgen::seems_to_run_when_imported(texts_.at(file));
  };
  std::vector<Candidate> candidates;
  for (const std::string& file : all) {
    const bool only_defines = is_python && !teacher_starts() && !is_wrapped && all.size() > 1 &&
                              !runs(file) && !has_text(texts_.at(file), "__name__");
    if (only_defines || trim(texts_.at(file)).empty()) continue;
    const Strings needed = mentions.needed_by({file});
    Candidate& candidate =
        candidates.emplace_back(Candidate{file, {{{needed, file}}}, mentions.is_used(file)});
    // It is never imported as it is, since it could then answer in the grader's place and exit.
    const bool tries_itself = std::ranges::any_of(needed, runs) ||
                              (programs_.calls() != nullptr && has_text(texts_.at(file), "__name__"));
    if (is_python && (teacher_starts() || is_wrapped) && tries_itself)
      candidate.ways.push_back({{needed, file, "", OwnMain::disarmed}});
    if (needed != all) candidate.ways.push_back({{all, file}, {Verdict::CE, Verdict::RE}});
    if (needed.size() > 1) candidate.ways.push_back({{{file}, file}, {Verdict::CE}});
  }
  return candidates;
}

std::vector<Candidate> CandidateFinder::by_called_file() const {
  Strings files = submission_.sources();
  std::ranges::stable_sort(files, std::greater(), [&](const std::string& file) {
    const std::set<std::string> defined = testgen::names_defined_in(texts_.at(file), language_.syntax);
    return std::ranges::count_if(
        defined, [&](const std::string& name) { return programs_.calls()->functions().contains(name); });
  });
  Candidate candidate{files.front()};
  const toolchain::Mentions mentions(texts_, language_);
  for (const std::string& file : files) {
    candidate.ways.push_back(after_rejection({{}, file}));
    // A spare copy of a class is in the way.
    if (files.size() > 1) candidate.ways.push_back(after_rejection({mentions.needed_by({file}), file}));
  }
  return {candidate};
}

std::vector<Candidate> CandidateFinder::by_start_class(const Reading& reading) const {
  // A build that fails is not cached, so none is made for the usual program, which says "main" once.
  std::string text;
  for (const auto& [file, own] : texts_) {
    if (reading.start.empty() || file == reading.start) text += own;
  }
  if (text.find("main") == text.rfind("main")) return {};
  const toolchain::Build built = build(reading);
  std::vector<Candidate> candidates;
  if (!built.program) return candidates;
  for (const auto& [name, is_used] : toolchain::java_starts(built.program->files)) {
    if (reading.start.empty() || contains(toolchain::java_types(text), name.substr(name.rfind('.') + 1)))
      candidates.push_back({name, {{{reading.sources, reading.start, name}}}, is_used});
  }
  return candidates;
}

std::vector<Candidate> CandidateFinder::by_symbols() const {
  ObjectFiles objects;
  std::optional<std::string> header;
  Engine& engine = programs_.engine();
  for (const auto& [name, origin] : whole_.origins) {
    if (toolchain::is_header(name)) header = origin;
    if (!language_.owns(name)) continue;
    std::optional<toolchain::Symbols> symbols = engine.machine.among_others(
        [&, file = name] { return engine.builder.symbols(language_, whole_, file); });
    if (symbols) objects.add(origin, std::move(*symbols));
  }
  if (!teacher_starts()) return programs_among(objects);
  std::vector<Candidate> candidates = libraries_among(objects, header);
  if (candidates.size() != 1 || (!whole_.includes_solution && whole_.harness.wrapped_file.empty()) ||
      build(candidates.front().ways.front().reading).program)
    return candidates;
  // The linker cannot see that two files define one class, so each is tried as the answer.
  for (const std::string& file : objects.names())
    candidates.push_back(
        {file,
         {{{objects.names(), file}}, after_rejection({objects.needed_by(file, objects.names()), file})}});
  return candidates;
}

std::vector<Candidate> CandidateFinder::java_programs_from(const std::string& file,
                                                           const toolchain::Mentions& mentions) const {
  const Reading reading{mentions.needed_by({file}), file};
  std::vector<Candidate> starts = by_start_class(reading);
  if (starts.size() < 2) starts = {{file, {{reading}}}};
  std::vector<Candidate> programs;
  for (Candidate& start : starts) {
    start.is_used = start.is_used || mentions.is_used(file);
    // Each other copy of a class that it needs makes another program.
    for (const auto& [copy, text] : texts_) {
      const auto original = std::ranges::find_if(reading.sources, [&, &name = copy](const std::string& each) {
        return share_a_type(texts_, each, name);
      });
      if (original == reading.sources.end() || *original == file || contains(reading.sources, copy)) continue;
      start.name = *original;
      const Reading other{mentions.needed_by({file, copy}), file, start.ways.front().reading.start_class};
      programs.push_back({copy, {{other}}, start.is_used});
    }
  }
  append(starts, programs);
  return starts;
}

std::vector<Candidate> CandidateFinder::by_java_types() const {
  const toolchain::Mentions mentions(texts_, language_);
  std::vector<Candidate> candidates;
  if (!teacher_starts()) {
    for (const auto& [file, text] : texts_) {
      if (toolchain::seems_to_have_main(text, language_.syntax) || !whole_.harness.wrapped_file.empty())
        append(candidates, java_programs_from(file, mentions));
    }
    return candidates;
  }
  FileSet teachers = whole_.files;
  for (const std::string& own : whole_.own) teachers.erase(own);
  const Strings called = toolchain::java_files_used_by(teachers, texts_);
  for (const std::string& choice : called) {
    const Strings needed =
        mentions.needed_by(filled_up({choice}, called, std::bind_front(share_a_type, std::cref(texts_))));
    add_if_new(candidates, {choice, {{{needed}}, after_rejection({needed, "", "", OwnMain::disarmed})}});
  }
  return candidates;
}

std::vector<Candidate> CandidateFinder::by_main() const {
  Strings helpers;
  Strings starts;
  for (const std::string& file : submission_.sources())
    (toolchain::seems_to_have_main(texts_.at(file), language_.syntax) ? starts : helpers).push_back(file);
  std::vector<Candidate> candidates;
  for (const std::string& start : starts) {
    Strings sources = helpers;
    sources.push_back(start);
    candidates.push_back({start, {{{sources, start}}, after_rejection({{start}, start})}});
  }
  return candidates;
}

}  // namespace judge::grade
