#include "base/message.hpp"
#include "report/class_report.hpp"
#include "report/listing.hpp"
#include "report/similar_pairs.hpp"

namespace judge::report {
namespace {

Json side_view(const ClassReport& report, std::size_t task, const SimilarPair::Side& side) {
  const GradedProgram& program = *report.program_of(report.rows[side.student].marks[task]);
  return {{"student", report.students[side.student].label()},
          {"file", program.files.front()},
          {"html", listing_html(listing_of(*program.submission), program.submission->language->owns("a.py"),
                                {}, side.matches)}};
}

}  // namespace

std::string copies_page(const ClassReport& report, const markup::Templates& templates) {
  Json pairs = Json::array();
  for (const SimilarPair& pair : report.similar_pairs) {
    const Problem& problem = report.assignment.tasks[pair.task].problem;
    pairs.push_back({{"percent", std::lround(pair.score * 100)},
                     {"problem", view_of(problem.title)},
                     {"open", pairs.empty()},
                     {"sides", Json::array({side_view(report, pair.task, pair.first),
                                            side_view(report, pair.task, pair.second)})}});
  }
  return templates.render("copies.html", {{"chinese", report.chinese},
                                          {"page_title", tr("Similar code").in(report.chinese)},
                                          {"title", view_of(report.assignment.title)},
                                          {"pairs", pairs}});
}

}  // namespace judge::report
