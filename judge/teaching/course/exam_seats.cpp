#include "course/exam_seats.hpp"

#include <ranges>

#include "http/network.hpp"

namespace judge::course {
namespace {

using tables::ExamVisit;

/// For each student and sitting, so that changing address cannot fill the disk.
constexpr int kMostRefusalsKept = 20;

bool allows(const Exam& exam, const std::string& address) {
  return exam.networks.empty() || std::ranges::any_of(exam.networks, [&](const std::string& network) {
           return http::Network::parse(network).holds(address);
         });
}

}  // namespace

std::optional<Message> ExamSeats::enter(const Sitting& sitting, const std::string& student,
                                        const Place& place, Moment now) {
  const Activity& activity = *sitting.activity;
  ExamVisit visit{.student = student, .address = place.address, .session = place.session, .made = now};
  if (!allows(*activity.exam, place.address)) {
    visit.kind = ExamVisit::Kind::outside;
    record_refusal(sitting, visit);
    return tr("This exam can be taken only in the exam room. This computer, {}, is not on its network.",
              place.address);
  }
  const std::optional<ExamVisit> held = seat(activity.id, student, sitting.start);
  if (held && held->address == place.address && held->session == place.session) return std::nullopt;
  // A whole room may share one address, so the address alone is not enough while the first session lives.
  if (held && (held->address != place.address || is_signed_in_(held->session))) {
    visit.kind = ExamVisit::Kind::second_place;
    record_refusal(sitting, visit);
    return tr(
        "You have entered this exam from another computer or browser. Ask your teacher to release your "
        "seat.");
  }
  visit.author = place.vouched_for;
  record(activity.id, visit);
  return std::nullopt;
}

std::string ExamSeats::release(const std::string& activity, const std::string& student,
                               const std::string& author, Moment now) {
  const std::optional<ExamVisit> held = seat(activity, student);
  if (!held) return "";
  record(activity, {.student = student,
                    .kind = ExamVisit::Kind::released,
                    .address = held->address,
                    .author = author,
                    .made = now});
  return held->session;
}

const ExamSeats::Visits& ExamSeats::visits(const std::string& activity, const std::string& student) {
  if (!visits_.contains(activity)) {
    const Visits stored = tables::ExamTables(store_).visits(activity);
    for (const ExamVisit& visit : stored) visits_[activity][visit.student].push_back(visit);
  }
  return visits_[activity][student];
}

std::optional<ExamVisit> ExamSeats::seat(const std::string& activity, const std::string& student,
                                         Moment since) {
  for (const ExamVisit& visit : std::views::reverse(visits(activity, student))) {
    if (visit.kind == ExamVisit::Kind::released || visit.made < since) break;
    if (visit.kind == ExamVisit::Kind::seated) return visit;
  }
  return std::nullopt;
}

bool ExamSeats::has_sat(const std::string& activity, const std::string& student) {
  return std::ranges::count(visits(activity, student), ExamVisit::Kind::seated, &ExamVisit::kind) > 0;
}

bool ExamSeats::is_open_to_all(const std::string& activity) {
  const Visits& choices = visits(activity, "");
  return !choices.empty() && choices.back().kind == ExamVisit::Kind::opened_to_all;
}

void ExamSeats::set_open_to_all(const std::string& activity, bool is_open, const std::string& author,
                                Moment now) {
  using enum ExamVisit::Kind;
  if (is_open != is_open_to_all(activity))
    record(activity, {.kind = is_open ? opened_to_all : closed_to_others, .author = author, .made = now});
}

void ExamSeats::record(const std::string& activity, const ExamVisit& visit) {
  tables::ExamTables(store_).add(activity, visit);
  visits_[activity][visit.student].push_back(visit);
}

void ExamSeats::record_refusal(const Sitting& sitting, const ExamVisit& visit) {
  int kept = 0;
  for (const ExamVisit& earlier : visits(sitting.activity->id, visit.student)) {
    if (earlier.made < sitting.start || earlier.kind != visit.kind) continue;
    if (++kept == kMostRefusalsKept || (earlier.address == visit.address && earlier.session == visit.session))
      return;
  }
  record(sitting.activity->id, visit);
}

}  // namespace judge::course
