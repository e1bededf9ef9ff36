#pragma once

// Which hand-ins are explained, and how far. Each function throws what the database does.
//
// A student's latest attempt at a problem is explained unasked, as far as they would be shown it. Anything
// else waits until somebody opens it. Each stage is stored as it ends, so an explanation that is left off
// goes on later from where it was.

#include "course/judging.hpp"

namespace judge::course {

/// Somebody for whom an explanation would be made.
struct Asker {
  enum class Interest : std::uint8_t {
    /// As of a page that refreshes itself, or a script that polls.
    watching,
    opening,
  };

  std::string username;
  bool is_staff = false;
  Interest interest = Interest::watching;
};

struct ExplainedResult {
  /// With as much of its explanation as has been made. Nothing if it has yet to be judged.
  std::optional<grade::Result> result{};
  /// The next stage, if the asker would be shown any of it.
  std::optional<explain::Stage> missing{};
  /// Whether that stage is in the queue, or would be put there for this asker.
  bool is_coming = false;
};
ExplainedResult explained_result(const tables::Store& store, const Activity& activity,
                                 const tables::JudgedHandIn& hand_in, const Asker& asker);

jobs::ExplainingJob explaining_job(const Activity& activity, const tables::HandIn& hand_in);

/// Queues the next stage that the asker lacks. For an earlier attempt, they must be opening it.
void queue_explanation(const tables::Store& store, const Activity& activity,
                       const tables::JudgedHandIn& hand_in, const Asker& asker);

/// Stores what a job that has left the queue found, and queues the next stage if that is still wanted.
void record_explanation(const tables::Store& store, const Course& course, const tables::Job& ended,
                        const std::string& record);

/// For an attempt that is about to be added: drops the stage that waits for the one before it.
void supersede_explanation(const tables::Store& store, const Activity& activity, const tables::HandIn& newer);

}  // namespace judge::course
