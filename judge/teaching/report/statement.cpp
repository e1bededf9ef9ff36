#include "report/statement.hpp"

#include <fmt/format.h>

#include "base/encoding.hpp"
#include "base/error.hpp"
#include "base/files.hpp"
#include "base/names.hpp"
#include "markup/markdown.hpp"

namespace judge::report {
namespace {

constexpr Bytes kLargest = mebibytes(16);

std::optional<std::string> picture(const Problem& problem, const Statement& statement,
                                   const std::string& address) {
  std::error_code absent;
  const fs::path file = fs::canonical(
      statement.file.parent_path() /
          percent_decoded(replace_all(address.substr(0, address.find('?')), "file://", "additional_file/")),
      absent);
  if (absent || !is_within(file, problem.package ? problem.package->root : fs::canonical(problem.folder)) ||
      !fs::is_regular_file(file))
    return std::nullopt;
  std::string bytes = read_file(file, kLargest);
  if (markup::picture_type(bytes).empty()) return std::nullopt;
  return bytes;
}

}  // namespace

std::string statement_html(const Problem& problem, const Statement& statement, Strings& missing,
                           const std::string& attachments) {
  if (statement.form == Statement::Form::pdf) return "";
  return statement_html(problem, statement, with_unix_newlines(to_utf8(read_file(statement.file, kLargest))),
                        missing, attachments);
}

std::string statement_html(const Problem& problem, const Statement& statement, const std::string& text,
                           Strings& missing, const std::string& attachments) {
  const markup::Pictures pictures = [&](const std::string& address) {
    std::optional<std::string> bytes = picture(problem, statement, address);
    if (!bytes && !contains(missing, address)) missing.push_back(address);
    return bytes;
  };
  const markup::Links links = [&](const std::string& address) -> std::string {
    std::string name = percent_decoded(address);
    for (const std::string_view start : {"./", "file://", "attachments/", "additional_file/"}) {
      if (name.starts_with(start)) name.erase(0, start.size());
    }
    return attachments.empty() || !problem.attachments.contains(name) ? ""
                                                                      : attachments + percent_encoded(name);
  };
  try {
    if (statement.form == Statement::Form::markdown) return markup::markdown_to_html(text, pictures, links);
    if (statement.form == Statement::Form::html)
      return markup::clean_html(text, pictures, /*find_maths=*/true, links);
    return "<pre>" + markup::escape(text) + "</pre>";
  } catch (const InputError& error) {
    throw InputError(statement.file.string() + ": " + error.what());
  }
}

std::string note_html(const std::string& markdown) {
  try {
    return markup::markdown_to_html(markdown, [](const std::string&) { return std::nullopt; });
  } catch (const InputError&) {
    return "<pre>" + markup::escape(markdown) + "</pre>";
  }
}

std::string without_title(const std::string& html, const Problem& problem) {
  if (!html.starts_with("<h1>")) return html;
  const std::size_t end = html.find("</h1>");
  const std::string heading = key_of(markup::unescape(html.substr(4, end - 4)));
  const Strings titles{problem.title.en, problem.title.zh, problem.id};
  const auto key = [](const std::string& title) { return key_of(title); };
  return std::ranges::count(titles, heading, key) > 0 ? html.substr(end + 5) : html;
}

const Statement* statement_for(const Problem& problem, std::string_view language) {
  const auto best = std::ranges::min_element(problem.statements, {}, [&](const Statement& each) {
    return std::tuple(!each.language.starts_with(language), each.language != "en", each.form);
  });
  return best == problem.statements.end() ? nullptr : &*best;
}

std::string katex_html(const fs::path& folder) {
  const std::string script = read_or_empty(folder / "katex.min.js");
  const std::string sheet = read_or_empty(folder / "katex.min.css");
  if (script.empty() || sheet.empty()) return "";
  constexpr std::string_view kSource = "src:url(";
  std::string style;
  std::string_view rest = sheet;
  // Each font lists its files; the first, WOFF2, is the one that browsers take.
  for (std::size_t at = rest.find(kSource); at != std::string_view::npos; at = rest.find(kSource)) {
    style += rest.substr(0, at + kSource.size());
    rest.remove_prefix(at + kSource.size());
    style += markup::data_url("font/woff2", read_or_empty(folder / rest.substr(0, rest.find(')')))) + ")";
    rest.remove_prefix(rest.find_first_of(";}"));
  }
  return fmt::format("<style>{}{}</style><script>{}</script>", style, rest, script);
}

}  // namespace judge::report
