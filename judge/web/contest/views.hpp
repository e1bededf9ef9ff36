#pragma once

// Parts of a contest as templates take them. Each has only what its reader may see.

#include "base/message.hpp"
#include "contest/contest.hpp"
#include "report/result_json.hpp"

namespace judge::web {

using report::Json;

/// "1:05:09".
std::string clock_text(contest::Span span);
/// "2027-03-01 14:05:09".
std::string date_text(const contest::Contest& contest, contest::Time time);
std::string link_to(const contest::ContestTask& task);

/// For the teacher, after the machine's clock was set ahead by `step`.
Message clock_step_warning(contest::Span step);

/// What every page has around it.
Json frame_view(const contest::Contest& contest, const contest::Member* reader,
                const contest::Member* clock_owner);
Json task_view(const contest::ContestTask& task);
/// Empty before the start.
Json tasks_view(const contest::Contest& contest, const contest::Member* reader);
Json brief_result_view(const contest::Contest& contest, const contest::BriefResult& result);
Json submission_view(const contest::Contest& contest, const contest::Submission& submission,
                     const contest::Member& reader);
Json post_view(const contest::Contest& contest, const contest::Post& post, const contest::Member& reader);

}  // namespace judge::web
