// The blanks and questions that judge offers to make of a problem's reference.

#include "report/listing.hpp"
#include "report/view.hpp"
#include "web/course/editing.hpp"

namespace judge::web {
namespace {

/// Throws InputError.
Json run_offer(const CourseRequest& context, const fs::path& folder, const Strings& more) {
  Strings arguments{"offer", folder, "--jobs", "1"};
  append(arguments, context.app.source.running_options);
  append(arguments, more);
  const Captured done = run_own_command(arguments);
  if (!Json::accept(done.output))
    throw InputError(std::string(trim(replace_all(done.errors, "judge: ", ""))));
  return Json::parse(done.output).at("offers");
}

Response offers_page(CourseRequest& context) {
  return context.off_thread(context.app.offering_work, [&context] {
    const fs::path folder = problem_folder(context);
    std::pair<std::string, Json>& known = context.app.offers[folder];
    Json view{{"title", report::view_of(listed_title(folder))},
              {"link", editor_page(context.path[2])},
              {"offers", Json::array()}};
    try {
      if (const std::string version = authoring::version_of(folder); known.first != version)
        known = {version, run_offer(context, folder, {})};
    } catch (const InputError& error) {
      view["fault"] = report::view_of(context.services.host.for_pages({printable(error.what(), 1000)}));
      known = {};
    }
    for (Json offer : known.second) {
      const std::string id = offer.at("problem");
      const std::string kind = offer.at("kind");
      offer.update(
          {{"is_" + replace_all(kind, "-", "_"), true},
           {"listing", report::listing_html(offer.at("program").get<std::string>(), syntax::Grammar::other)},
           {"made", fs::exists(editable_workspace(context).problem(id)) ? editor_page(id) : ""}});
      view["offers"].push_back(std::move(offer));
    }
    return context.page("course/offers.html", listed_title(folder), view, "problems");
  });
}

Response accept_offer(CourseRequest& context) {
  return context.off_thread(context.app.offering_work, [&context] {
    const fs::path folder = problem_folder(context);
    const std::string id = context.field("offer");
    refuse_unless(is_plain_name(id) && id != "all", Refusal::Kind::invalid,
                  tr("This form is out of date. Reload the page."));
    if (!fs::exists(editable_workspace(context).problem(id))) run_offer(context, folder, {"--accept", id});
    return context.go_to(editor_page(context.path[2]) + "/offers", tr("{} is now among your problems.", id));
  });
}

}  // namespace

CourseRoutes offer_routes() {
  using enum Access;
  return {{"GET", "/teacher/problems/*/offers", teacher, offers_page},
          {"POST", "/teacher/problems/*/offers", teacher, accept_offer}};
}

}  // namespace judge::web
