#pragma once

#include "web/core/request_context.hpp"
#include "web/course/app.hpp"

namespace judge::web {

/// Holds a request to the rules of any exam that its sender is sitting, and seats them if it is for that
/// exam. An exam that has ended admits only those who sat it, until the teacher opens it. Throws Refusal.
/// `contest` is the one to which the request leads, or null. Returns the exams that they are sitting.
std::vector<course::Sitting> pass_exam_gate(CourseApp& app, const course::Course& course,
                                            const RequestContext& context, const course::Activity* contest,
                                            Moment now);

}  // namespace judge::web
