#pragma once

#include <array>

#include "http/message.hpp"
#include "web/contest/api_objects.hpp"

namespace judge::web {

using report::Json;

/// The Contest API's objects, and the log of their changes.
///
/// After each event of the contest, we render every object that it may have changed, once for each audience:
/// the teacher, the object's owner, and everyone else. If any of the three texts differs from before, an
/// entry goes in the log. Collections are read from the latest texts and the event feed from the log, so the
/// two always agree on who sees what. A token, with which a reader resumes the feed, counts only the entries
/// that its reader can see, so it reveals nothing of the others. The log is rebuilt from the journal at each
/// start, so tokens stay valid after a restart.
///
/// For example, Ann submits during the freeze of an ICPC contest and is judged. The submission is an entry
/// for all three audiences, but the judgement is one only for Ann and the teacher. Ann's token goes up by 2,
/// and Bob's by 1. At the thaw, the judgement gets a second entry, which is for Bob and the others.
class Feed {
 public:
  void observe(const contest::Contest& contest, const contest::EventBody* body);

  /// As JSON, in the order in which they first appeared. A null `reader` is anyone.
  Strings list(const std::string& type, const contest::Member* reader) const;
  /// For the types "contest" and "state", pass an empty id.
  std::optional<std::string> find(const std::string& type, const std::string& id,
                                  const contest::Member* reader) const;

  /// A reader's place in the log. `seen` is the number of entries so far that this reader could see.
  struct Cursor {
    std::size_t entry = 0;
    std::size_t line = 0;
    std::size_t seen = 0;
  };
  /// Nothing if the feed has given this reader no such token.
  std::optional<Cursor> after(const std::string& token, const contest::Member* reader) const;
  /// The next lines, up to about 64 KiB of them.
  std::string read(Cursor& cursor, const contest::Member* reader) const;

 private:
  enum Audience : std::uint8_t { kTeacher, kOwner, kOthers };
  using Views = std::array<Json, 3>;

  struct Object {
    std::string type;
    std::string id;
    std::string owner{};
    /// For each audience; null where it cannot see the object.
    std::array<http::Body, 3> texts{};
    std::shared_ptr<const api::Runs> runs{};

    Audience audience_of(const contest::Member* reader) const;
  };
  struct Entry {
    const Object* object;
    std::array<http::Body, 3> texts;
    std::array<bool, 3> concerns;
  };

  Object& object(const std::string& type, const std::string& id, const std::string& owner);
  void publish(const std::string& type, const std::string& id, const Views& views,
               const std::string& owner = "");
  void publish_to_all(const std::string& type, const Json& object);
  /// Members, submissions and posts are many, so each kind is looked at again only if `body` can change it,
  /// or if who may see it has changed. `body` is null when the clock passes a milestone.
  void publish_everything(const contest::Contest& contest, const contest::EventBody* body);
  void publish_members(const contest::Contest& contest, const contest::EventBody* body);
  void publish_member(const contest::Member& member);
  void publish_problems(const contest::Contest& contest);
  void publish_submission(const contest::Contest& contest, const contest::ContestSubmission& submission);
  void publish_post(const contest::Contest& contest, const contest::Post& post);
  void publish_award(const contest::Contest& contest, const contest::ContestTask& task);
  void publish_ending(const contest::Contest& contest);
  static Strings lines_of(const Entry& entry, Audience audience, std::size_t number);

  std::map<std::string, std::deque<Object>> collections_;
  std::map<std::pair<std::string, std::string>, Object*> by_id_;
  std::deque<Entry> log_;
  /// The id of each submission's judgement.
  std::map<std::int64_t, std::string> judgements_;
  /// The problems that have had an accepted submission. The award of any other is not worth working out.
  std::set<std::string> solved_;
  /// The state that decides who sees each result, as it was when all submissions were last published.
  struct Visibility {
    bool hidden = false;
    bool thawed = false;
    Strings teachers{};
    bool shows_answers = false;

    bool operator==(const Visibility&) const = default;
  };
  Visibility visibility_;
  Strings teachers_;
  /// Whether the contest had started when all posts were last published.
  bool posts_are_open_ = false;
  std::optional<contest::Time> finalized_;
};

}  // namespace judge::web
