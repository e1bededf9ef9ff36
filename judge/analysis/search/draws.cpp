#include "search/draws.hpp"

#include "search/trait.hpp"

namespace judge::search {
namespace {

/// A generator that draws in a loop, with no part around it, has more. They count as a list.
constexpr std::size_t kMostPlaces = 8;

using Columns = std::map<std::uint64_t, std::vector<Draw>>;

void view_part(Record& part, std::uint64_t role, Columns* columns, DrawView& view);

/// Each of its draws and parts has a role of its own. Within a block, they join its `columns`.
void view_fields(Record& fields, std::uint64_t role, Columns* columns, DrawView& view) {
  DrawList rest{mixed(role, "rest")};
  for (std::size_t at = 0; at < fields.draws.size(); ++at) {
    const Draw& draw = view.all.emplace_back(Draw{&fields.draws[at], mixed(role, std::min(at, kMostPlaces))});
    if (at >= kMostPlaces) {
      rest.draws.push_back(draw);
    } else {
      (columns != nullptr ? (*columns)[draw.role] : view.singles).push_back(draw);
    }
  }
  if (!rest.draws.empty()) view.lists.push_back(std::move(rest));
  for (std::size_t at = 0; at < fields.parts.size(); ++at)
    view_part(fields.parts[at], mixed(mixed(role, "part"), std::min(at, kMostPlaces)), columns, view);
}

void view_block(Record& block, std::uint64_t role, DrawView& view) {
  view.blocks.push_back(&block);
  Columns columns;
  for (Record& row : block.parts) {
    const auto first = std::ssize(view.all);
    view_fields(row, mixed(role, "row"), &columns, view);
    if (row.draws.size() > 1 && row.parts.empty())
      view.lists.push_back({mixed(role, "row"), {view.all.begin() + first, view.all.end()}});
  }
  for (auto& [column, draws] : columns) view.lists.push_back({column, std::move(draws)});
}

void view_part(Record& part, std::uint64_t role, Columns* columns, DrawView& view) {
  if (part.parts.empty()) {
    DrawList& list = view.lists.emplace_back(DrawList{role});
    for (long long& value : part.draws) list.draws.push_back(view.all.emplace_back(Draw{&value, role}));
  } else if (part.draws.empty()) {
    view_block(part, role, view);
  } else {
    view_fields(part, role, columns, view);
  }
}

}  // namespace

DrawView::DrawView(Record& record) {
  view_fields(record, 0, nullptr, *this);
}

}  // namespace judge::search
