#include "report/listing.hpp"

#include "base/encoding.hpp"
#include "markup/html.hpp"
#include "syntax/tokens.hpp"

namespace judge::report {
namespace {

using syntax::Token;

constexpr std::size_t kLongest = std::size_t{128} * 1024;

std::string_view style_of(const Token& token, syntax::Grammar grammar) {
  if (token.kind == Token::Kind::literal) return "s";
  if (token.kind == Token::Kind::number) return "n";
  const bool is_directive =
      syntax::is_one_of(token.text, "include define") && grammar != syntax::Grammar::python;
  return is_directive || is_keyword(token.text, grammar) ? "k" : "";
}

std::string_view shown_part(std::string_view text) {
  text = text.substr(0, kLongest);
  return text.substr(0, text.find_last_not_of('\n') + 1);
}

class Listing {
 public:
  Listing(const std::set<int>& faulty_lines, const std::map<int, std::string>& after_lines)
      : faulty_lines_(faulty_lines), after_lines_(after_lines) {
    start_line();
  }

  void add(std::string_view text, std::string_view style, bool matched) {
    for (; has_text(text, "\n"); text.remove_prefix(first_line(text).size() + 1)) {
      add(first_line(text), style, matched);
      end_line("\n");
      start_line();
    }
    if (text.empty()) return;
    set_matched(matched);
    const std::string shown = markup::escape(printable(text));
    html_ += style.empty() || trim(text).empty()
                 ? shown
                 : "<i class=\"" + std::string(style) + "\">" + shown + "</i>";
  }

  std::string finish() && {
    end_line("");
    // Those of the lines that were left out.
    for (auto each = after_lines_.upper_bound(line_); each != after_lines_.end(); ++each)
      html_ += each->second;
    return std::move(html_) + "</pre>";
  }

 private:
  void start_line() { html_ += faulty_lines_.contains(++line_) ? "<span class=\"faulty\">" : "<span>"; }

  void end_line(std::string_view end) {
    set_matched(false);
    html_.append(end).append("</span>");
    if (after_lines_.contains(line_)) html_ += after_lines_.at(line_);
  }

  void set_matched(bool matched) {
    if (matched != matched_) html_ += matched ? "<mark>" : "</mark>";
    matched_ = matched;
  }

  const std::set<int>& faulty_lines_;
  const std::map<int, std::string>& after_lines_;
  std::string html_ = "<pre class=\"listing\">";
  int line_ = 0;
  bool matched_ = false;
};

}  // namespace

bool is_listed(const toolchain::Submission& submission, const std::string& name) {
  return submission.files.size() == 1 || submission.language->owns(name) || toolchain::is_header(name);
}

std::string text_listing_html(std::string_view text, const std::map<int, std::string>& after_lines) {
  const std::set<int> no_faults;
  Listing listing(no_faults, after_lines);
  listing.add(shown_part(text), "", false);
  if (text.size() > kLongest) listing.add("\n[...]", "c", false);
  return std::move(listing).finish();
}

std::string listing_of(const toolchain::Submission& submission) {
  Strings texts;
  for (const auto& [name, bytes] : submission.files) {
    if (is_listed(submission, name))
      texts.push_back(valid_utf8(with_unix_newlines(text_of(submission, name))));
  }
  return join(texts, "\n");
}

std::string listing_html(std::string_view source, syntax::Grammar grammar, const std::set<int>& faulty_lines,
                         const std::vector<similarity::TextRange>& matches,
                         const std::map<int, std::string>& after_lines) {
  const bool is_cut = source.size() > kLongest;
  source = shown_part(source);
  Listing listing(faulty_lines, after_lines);
  auto match = matches.begin();
  std::size_t done = 0;
  const auto add = [&](std::size_t end, std::string_view style) {
    // A shared comment or word starts in the middle of a piece.
    while (done < end) {
      while (match != matches.end() && match->end <= done) ++match;
      const bool matched = match != matches.end() && match->begin <= done;
      const std::size_t stop =
          match == matches.end() ? end : std::min(end, matched ? match->end : match->begin);
      listing.add(source.substr(done, stop - done), style, matched);
      done = stop;
    }
  };
  for (const Token& token : syntax::tokenise(source, grammar)) {
    // Only comments and white space lie between tokens.
    add(static_cast<std::size_t>(token.text.data() - source.data()), "c");
    add(done + token.text.size(), style_of(token, grammar));
  }
  add(source.size(), "c");
  if (is_cut) listing.add("\n[...]", "c", false);
  return std::move(listing).finish();
}

}  // namespace judge::report
