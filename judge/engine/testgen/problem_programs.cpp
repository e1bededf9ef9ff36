#include "testgen/problem_programs.hpp"

#include <fmt/format.h>

#include "base/encoding.hpp"
#include "base/hash.hpp"
#include "rules/allowed_languages.hpp"
#include "syntax/tokens.hpp"
#include "testgen/hidden_bodies.hpp"
#include "testgen/own_main.hpp"
#include "testgen/problem_description.hpp"
#include "testgen/project_sources.hpp"
#include "testgen/test_file.hpp"
#include "testgen/unit_sources.hpp"
#include "toolchain/arrangement.hpp"
#include "toolchain/mentions.hpp"
#include "toolchain/scripted.hpp"

namespace judge::testgen {
namespace {

using OwnMain = toolchain::Reading::OwnMain;

/// Adds what a problem's program may include or import: the library, and headers beside the program.
void add_library(toolchain::Sources& sources, const toolchain::Language& language, const Engine& engine,
                 const Problem& problem, const fs::path& program) {
  FileSet files;
  const auto add = [&](const fs::path& folder, const fs::path& name) {
    files[name] = to_utf8(read_file(folder / name, toolchain::kLargestSource));
  };
  std::vector<fs::path> libraries = engine.library;
  if (!problem.library.empty()) libraries.push_back(problem.library);
  for (const fs::path& folder : libraries) {
    for (const fs::path& name : list_files(folder)) {
      if (language.products.empty() ? language.owns(name) : toolchain::is_header(name)) add(folder, name);
    }
  }
  std::vector<fs::path> folders =
      problem.package ? problem.package->include_folders : std::vector<fs::path>();
  folders.push_back(program.parent_path());
  for (const fs::path& folder : folders) {
    for (const fs::path& file : fs::directory_iterator(folder)) {
      if (!toolchain::is_header(file) || !fs::is_regular_file(file)) continue;
      problem.require_inside(file);
      add(folder, file.filename());
    }
  }
  sources.files.merge(files);
}

template <class Value>
const Value* for_language(const std::map<std::string, Value>& by_extension,
                          const toolchain::Language& language) {
  const auto found =
      std::ranges::find_if(by_extension, [&](const auto& each) { return language.owns("a" + each.first); });
  return found == by_extension.end() ? nullptr : &found->second;
}

}  // namespace

ProblemPrograms::ProblemPrograms(Engine& engine, Problem problem, const toolchain::Language* preferred)
    : engine_(engine),
      problem_(std::move(problem)),
      preferred_(preferred),
      scripted_(toolchain::scripted_language()) {
  rules::require_checkable(problem_, engine.languages);
  for (const auto& [name, path] : problem_.unit_tests) around_.tests[name] = to_utf8(read_source(path));
  around_.raw = problem_.raw_bytes;
  for (const auto& [name, path] : problem_.grader_files) around_.grader[name] = read_source(path);
  data_files_ = load_data_files(problem_.data_files, problem_.raw_bytes, "");
  data_digest_ = Fingerprint().add_all(data_files_).hex();
  if (problem_.project) provided_ = load_data_files(problem_.project->provided, /*raw=*/true, "");
  if (problem_.has_calls()) calls_.emplace(problem_);
  for (const auto& [role, path] : problem_.programs) entry(path);
}

ProblemPrograms::Entry& ProblemPrograms::entry(const fs::path& program) {
  const std::lock_guard lock(reading_);
  Entry& found = entries_[program];
  if (found.language == nullptr) read(found, program);
  return found;
}

void ProblemPrograms::read(Entry& entry, const fs::path& program) const {
  const bool is_reference = problem_.has(Role::reference) && program == problem_.programs.at(Role::reference);
  if (auto scripted = is_reference && problem_.project ? std::nullopt : toolchain::read_scripted(program)) {
    entry.sources = std::move(*scripted);
    for (auto& [name, bytes] : entry.sources.files) bytes = with_constants(std::move(bytes));
    entry.language = &scripted_;
    return;
  }
  toolchain::Submission submission = is_reference ? read_solution(program) : read_program(program);
  if (is_reference) {
    // What the reference prints when it tries itself out is no part of a call's answer.
    if (calls_ && submission.language->is_python() && calls_->need_only_definitions())
      submission.reading.own_main = toolchain::Reading::OwnMain::disarmed;
    entry.sources = arrange(submission, Author::teacher);
  } else {
    submission.keeps_name = true;
    entry.sources = toolchain::arrange(submission, engine_.languages, {.raw = problem_.raw_bytes});
    add_library(entry.sources, *submission.language, engine_, problem_, program);
  }
  entry.language = submission.language;
}

toolchain::Submission ProblemPrograms::read_solution(const fs::path& path) const {
  if (!problem_.project || !fs::is_directory(path)) return read_program(path);
  return {&engine_.languages.named(problem_.rules.languages.front()), read_project_files(path)};
}

toolchain::Submission ProblemPrograms::read_program(const fs::path& path) const {
  const toolchain::Language* language =
      preferred_ != nullptr && preferred_->owns(path) ? preferred_ : nullptr;
  if (problem_.package && problem_.package->languages.contains(path)) {
    const Strings& wanted = problem_.package->languages.at(path);
    for (const std::string& id : wanted) {
      try {
        if (language == nullptr && engine_.builder.toolchain(engine_.languages.named(id)))
          language = &engine_.languages.named(id);
      } catch (const Error&) {
        if (id == wanted.back())
          throw InputError(fmt::format("{} is in {}, which is not installed", path.string(), id));
      }
    }
  }
  toolchain::Submission submission = read_submission(path, engine_.languages, language);
  for (auto& [name, bytes] : submission.files) bytes = with_constants(std::move(bytes));
  return submission;
}

std::string ProblemPrograms::with_constants(std::string text) const {
  if (!problem_.package) return text;
  for (const auto& [name, value] : problem_.package->constants)
    text = replace_all(std::move(text), fmt::format("{{{{{}}}}}", name), value);
  return text;
}

std::string ProblemPrograms::read_source(const fs::path& file) const {
  return with_constants(read_file(file, toolchain::kLargestSource));
}

const toolchain::Program& ProblemPrograms::get(const fs::path& program) {
  Entry& found = entry(program);
  const std::lock_guard lock(found.building);
  if (!found.program) {
    toolchain::Build build = engine_.builder.build(*found.language, found.sources);
    if (!build.program) {
      const bool lacks_testlib =
          has_text(build.log, "testlib.h") && !found.sources.files.contains("testlib.h");
      throw Error(fmt::format(
          "{} does not compile{}:\n{}", program.string(),
          lacks_testlib ? " (put a copy of testlib.h in the workspace's generators/)" : "", trim(build.log)));
    }
    found.program = std::move(build.program);
  }
  return *found.program;
}

void ProblemPrograms::prepare(const std::vector<Role>& roles, const Parallelism& parallelism) {
  parallel_for(parallelism.jobs, roles.size(), [&](std::size_t, std::size_t index) {
    if (!problem_.has(roles[index])) return;
    parallelism.progress("compiling the problem's programs", index, roles.size());
    get(roles[index]);
  });
}

std::string ProblemPrograms::fingerprint(const fs::path& program) {
  Entry& found = entry(program);
  const std::lock_guard lock(reading_);
  const toolchain::Language& language = *found.language;
  if (found.fingerprint.empty()) {
    found.fingerprint = Fingerprint()
                            .add_all(language.tools)
                            .add(language.standard)
                            .add_all(language.flags)
                            .add_all(found.sources.flags)
                            .add_all(language.compile)
                            .add_all(found.sources.files)
                            .hex();
    if (found.sources.project)
      found.fingerprint += found.sources.project->command + found.sources.project->program;
  }
  return found.fingerprint;
}

const inputs::Inference& ProblemPrograms::inference() {
  const std::lock_guard lock(inferring_);
  if (!inference_) inference_ = description_of(problem_);
  return *inference_;
}

bool ProblemPrograms::is_described() {
  return calls_ ? calls_->can_infer() : inference().description.has_value();
}

const Bounds& ProblemPrograms::bounds() {
  return problem_.generates() || !inference().description ? problem_.bounds : inference().description->bounds;
}

const toolchain::Program& ProblemPrograms::checked_reference() {
  const Entry& reference = entry(problem_.programs.at(Role::reference));
  if (reference.language->compile_checked.empty() || reference.sources.project) return get(Role::reference);
  const std::lock_guard lock(checking_);
  if (!checked_reference_) {
    toolchain::Language language = reference.language->with_checks();
    // Nobody reads its reports, and finding their lines would take most of the time.
    language.id += "+unplaced";
    for (std::string& setting : language.environment) {
      if (has_text(setting, "SAN_OPTIONS=")) setting += ":symbolize=0";
    }
    toolchain::Build build = engine_.builder.build(language, reference.sources);
    if (!build.program) throw Error("the reference does not compile with sanitizers:\n" + build.log);
    checked_reference_ = std::move(build.program);
  }
  return *checked_reference_;
}

toolchain::Sources ProblemPrograms::arrange(const toolchain::Submission& submission, Author author,
                                            HeldTests held) const {
  const bool is_reference = author == Author::teacher;
  const toolchain::Language& language = *submission.language;
  if (language.is_answers()) throw toolchain::Unsuitable(problem_.id + " takes a program, and not answers");
  if (problem_.has_only_questions() && !is_reference)
    throw toolchain::Unsuitable(problem_.id + " takes answers to its questions, and not a program");
  // The reference may give the answers in a language that students may not use.
  const bool is_exempt = is_reference && !rules::allows(problem_, language, engine_.languages);
  const Strings flags = is_exempt ? Strings() : rules::flags_for(problem_, language, engine_.languages);
  // A reference that is one source is compiled as any source is.
  const bool is_lone_reference = is_reference && submission.files.size() == 1 && provided_.empty();
  if (problem_.project && !is_lone_reference)
    return lay_out_project(submission, *problem_.project, provided_, problem_.raw_bytes);
  const Wrapping nothing;
  const Wrapping* wrapping = for_language(problem_.wrappings, language);
  if (calls_ && language.syntax != calls_->grammar())
    throw toolchain::Unsuitable(fmt::format("the calls of {} are not in {}", problem_.id, language.name));
  if (calls_ && wrapping == nullptr) wrapping = &nothing;
  toolchain::Sources sources = wrapping != nullptr
                                   ? wrap(submission, *wrapping, held)
                                   : toolchain::arrange(submission, engine_.languages, around_);
  sources.flags.insert(sources.flags.begin(), flags.begin(), flags.end());
  if (problem_.has_unit_tests()) {
    add_unit_tests(sources,
                   held == HeldTests::all ? around_.tests : without_hidden_bodies(around_.tests, problem_),
                   language);
  }
  sources.teacher_starts = builds_tests_in(language) || teacher_starts(sources, language);
  // Python that is wrapped may well be meant to run, so there its statements are set aside only as a last
  // try.
  const bool is_wrapped_python = wrapping != nullptr && language.is_python();
  if (is_wrapped_python ? submission.reading.own_main == OwnMain::disarmed
                        : sources.teacher_starts && submission.reading.own_main == OwnMain::set_aside)
    set_own_main_aside(sources, language, !problem_.has_unit_tests());
  if (problem_.package) include_files(sources, language);
  for (const auto& [name, bytes] : submission.files) {
    if (!sources.harness.lines.empty()) sources.harness.remove_lines(text_of(submission, name));
  }
  return sources;
}

toolchain::Sources ProblemPrograms::wrap(const toolchain::Submission& submission, const Wrapping& wrapping,
                                         HeldTests held) const {
  const Strings own_sources =
      submission.reading.sources.empty() ? submission.sources() : submission.reading.sources;
  if (own_sources.empty())
    throw toolchain::Unsuitable(problem_.id + " takes a source file, and not only headers");
  const auto part = [&](const fs::path& file) {
    return file.empty() ? "" : with_unix_newlines(to_utf8(read_source(file))) + "\n";
  };
  toolchain::Submission wrapped{submission.language, texts_of(submission), "", false, submission.reading};
  std::string& name = wrapped.reading.start;
  if (!contains(own_sources, name))
    name = toolchain::named_as_start(own_sources).value_or(own_sources.front());
  CallingSource source{part(wrapping.before), with_unix_newlines(wrapped.files.at(name)) + "\n",
                       part(wrapping.after)};
  if (submission.reading.own_main == OwnMain::disarmed && submission.language->is_c_or_cpp())
    source.own = syntax::with_word_replaced(source.own, submission.language->syntax, "main", "own_main");
  if (submission.reading.own_main == OwnMain::disarmed && calls_ && submission.language->is_python()) {
    // While the author's lines run, the file is a module that has no input and whose output is dropped.
    source.before +=
        "import io, sys; judge_streams = sys.stdin, sys.stdout; sys.stdin, sys.stdout = io.StringIO(), "
        "io.StringIO(); __name__ = 'solution'; sys.modules[__name__] = sys.modules['__main__']\n";
    source.after.insert(
        0, "__name__ = '__main__'; __import__('sys').stdin, __import__('sys').stdout = judge_streams\n");
  }
  if (calls_) source = with_calls(std::move(source), *calls_, held);
  const auto& [before, own, after, fallbacks, start_class] = source;
  wrapped.reading.own_main = OwnMain::kept;
  wrapped.files[name] = before + own + after;
  toolchain::Sources sources = toolchain::arrange(wrapped, engine_.languages, around_);
  sources.fallbacks = fallbacks;
  if (!start_class.empty()) sources.start_class = start_class;
  toolchain::Harness& harness = sources.harness;
  harness.wrapped_file = sources.own_start;
  harness.lines_before = static_cast<int>(std::ranges::count(before, '\n'));
  harness.own_lines = static_cast<int>(std::ranges::count(own, '\n'));
  harness.add_lines(before + after);
  return sources;
}

bool ProblemPrograms::takes(const toolchain::Language& language) const {
  try {
    arrange({&language, {{"file", ""}}});
    return true;
  } catch (const toolchain::Unsuitable&) {
    return false;
  }
}

void ProblemPrograms::include_files(toolchain::Sources& sources, const toolchain::Language& language) const {
  const Package& package = *problem_.package;
  const auto is_its = [&](const std::string& extension) { return language.owns("a" + extension); };
  if (!package.extensions.empty() && std::ranges::none_of(package.extensions, is_its))
    throw toolchain::Unsuitable(fmt::format("{} does not allow {}", problem_.id, language.name));
  const auto* files = for_language(package.included, language);
  if (files == nullptr && package.included.contains("")) files = &package.included.at("");
  if (files == nullptr) return;
  for (const auto& [name, file] : *files) {
    if (!language.owns(name) && !toolchain::is_header(name)) continue;
    add_teachers_file(sources, name, to_utf8(read_source(file)), language);
    if (language.owns(name) && !contains(sources.compiled, name)) sources.compiled.push_back(name);
    if (language.owns(name) && contains(words("main __main__"), lowercase(fs::path(name).stem().native())))
      sources.main = name;
  }
}

}  // namespace judge::testgen
