#include "base/message.hpp"
#include "report/class_report.hpp"
#include "report/listing.hpp"

namespace judge::report {
namespace {

Json side_view(const ClassReport& report, const classroom::Likeness::Side& side) {
  const classroom::HandIn& hand_in = report.mapping.hand_ins[side.hand_in];
  return {{"student", report.mapping.students[hand_in.student].label()},
          {"file", hand_in.files.front()},
          {"html", listing_html(classroom::listing_of(hand_in.submission),
                                hand_in.submission.language->owns("a.py"), {}, side.matches)}};
}

}  // namespace

std::string copies_page(const ClassReport& report, const markup::Templates& templates) {
  Json pairs = Json::array();
  for (const classroom::Likeness& pair : report.likenesses) {
    const Problem& problem =
        report.assignment.tasks[report.mapping.hand_ins[pair.first.hand_in].task].problem;
    pairs.push_back(
        {{"percent", std::lround(pair.score * 100)},
         {"problem", view_of(problem.title)},
         {"open", pairs.empty()},
         {"sides", Json::array({side_view(report, pair.first), side_view(report, pair.second)})}});
  }
  return templates.render("copies.html", {{"chinese", report.chinese},
                                          {"page_title", tr("Similar code").in(report.chinese)},
                                          {"title", view_of(report.assignment.title)},
                                          {"pairs", pairs}});
}

}  // namespace judge::report
