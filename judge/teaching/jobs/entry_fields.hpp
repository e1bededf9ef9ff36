#pragma once

#include "base/record.hpp"
#include "jobs/entries.hpp"

namespace judge::jobs {

/// The stored form of the entries, for Record.
struct EntryFields {
  static void fields(ProblemVersion& version, auto visit) {
    visit("snapshot", version.snapshot);
    visit("judging", version.judging);
    visit("title", version.title);
    visit("max_score", version.max_score);
    visit("time_limit_us", version.time_limit);
    visit("tests", version.tests);
    visit("takes_answers", version.takes_answers, UnlessEmpty());
  }
  static void fields(ProblemEntry& problem, auto visit) {
    visit("id", problem.id);
    fields(problem.version, visit);
  }
  static void fields(LanguageEntry& language, auto visit) {
    visit("id", language.id);
    visit("name", language.name);
    visit("extensions", language.extensions);
  }
};

}  // namespace judge::jobs
