#include "web/core/drafts.hpp"

namespace judge::web {

Response save_draft(RequestContext& context, const std::string& activity, const std::string& problem,
                    const std::vector<jobs::LanguageEntry>& languages, const std::string& page) {
  constexpr std::int64_t kDraftsAMinute = 120;
  context.throttle("draft", kDraftsAMinute);
  const bool is_known =
      std::ranges::count(languages, context.field("language"), &jobs::LanguageEntry::id) > 0;
  const store::Draft draft{is_known ? context.field("language") : "", valid_utf8(context.field("source"))};
  refuse_unless(draft.source.size() <= jobs::kLargestSubmission.size(), Refusal::Kind::too_large,
                tr("The draft is too large to keep."));
  return context.later(context.services.draft_work,
                       [&context, draft, username = context.account->username, activity, problem,
                        page]() -> RequestContext::Step {
                         context.services.draft_store.for_activity(activity).put_draft(username, problem,
                                                                                       draft);
                         return [&context, page] { return context.go_to(page); };
                       });
}

std::string trial_tag(const RequestContext& context) {
  constexpr std::size_t kLongestTag = 32;
  return printable(context.field("tag"), kLongestTag);
}

}  // namespace judge::web
