#pragma once

// Parts of a course as templates take them.

#include "web/course/request.hpp"

namespace judge::web {

/// "2027-03-01 23:59" by the course's clocks; empty for no time.
std::string minute_text(const course::Course& course, std::optional<Moment> time);
/// "1:05:09".
std::string clock_text(contest::Span span);
std::string page_of(const course::Activity& activity);
/// A contest's members find its problems and hand-ins among its own pages.
std::string page_of(const CourseRequest& context, const course::Activity& activity,
                    const course::ActivityProblem& problem);
std::string page_of(const CourseRequest& context, const tables::HandIn& hand_in);
/// Where staff find a student's whole term.
std::string page_of(const people::Account& student);
/// Where staff find one student's marks for the activity.
std::string page_of(const course::Activity& activity, const people::Account& student);
/// Where staff see a problem as this student has it.
std::string preview_of(const CourseRequest& context, const course::Activity& activity,
                       const course::ActivityProblem& problem, const people::Account& student);

Json student_view(const people::Account& student);
/// The names of all but one of these people, as a list.
std::string names_of(const CourseRequest& context, const Strings& usernames, const std::string& except = "");
/// A problem's title and link, and its number on the paper of `owner`, or else on the reader's.
Json problem_link_view(const CourseRequest& context, const course::Activity& activity,
                       const course::ActivityProblem& problem, const std::string& owner = "");
/// The headings of a table with a column for each problem of a paper.
Json columns_view(const CourseRequest& context, const course::Activity& activity);
/// For course/own_work.html: a student's mark for the questions about their own programs.
Json own_work_view(const CourseRequest& context, const course::ActivityMarks& marked,
                   const people::Account& student);
/// For course/left_out.html: a list with one item if the exam leaves students without a paper, and has not
/// closed.
Json left_out_view(const CourseRequest& context, const course::Activity& exam);
/// One person's dates for an activity, and their mark in it.
Json standing_view(const CourseRequest& context, const course::ActivityMarks& marked);
/// The same for nobody in particular.
Json standing_view(const CourseRequest& context, const course::Activity& activity);
/// For course/description.html.
Json description_view(const CourseRequest& context, const course::Activity& activity);
/// The rules of an assignment, as sentences for students. `scheme` is that of their paper.
Json rules_view(const course::Course& course, const course::Activity& assignment,
                const marks::Scheme& scheme);
/// A verdict, with its points if they count by themselves.
Json outcome_view(marks::Scoring scoring, Verdict verdict, double points);
/// A hand-in's time, language and result. `marked` has its author's dates and marks.
Json hand_in_view(const CourseRequest& context, const tables::Store& store,
                  const course::ActivityMarks& marked, const tables::JudgedHandIn& hand_in);
/// The hand-ins for one problem, the latest first.
Json attempts_view(const CourseRequest& context, const tables::Store& store,
                   const course::ActivityMarks& marked, const course::ActivityProblem& problem,
                   const course::StudentRecord& record);
/// The reader's sections, for the template course/sections.html.
Json sections_view(const CourseRequest& context);

}  // namespace judge::web
