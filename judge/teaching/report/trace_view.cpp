#include "report/trace_view.hpp"

#include "report/listing.hpp"
#include "syntax/tree.hpp"

namespace judge::report {

Json trace_view(const std::optional<grade::Trace>& trace) {
  if (!trace) return nullptr;
  Json data = to_json(trace);
  data["loops"] = Json::array();
  Json files = Json::array();
  for (const auto& [name, text] : trace->sources) {
    const syntax::SyntaxTree tree(text, syntax::grammar_of(name));
    files.push_back({{"name", name}, {"html", listing_html(text, tree.grammar)}});
    // Each comes before those within it.
    for (const syntax::StatementNode& each : tree.statements) {
      if (each.kind == syntax::StatementNode::Kind::loop)
        data["loops"].push_back(
            {{"file", name}, {"first", tree.line(each.span.first)}, {"last", tree.line(each.span.end - 1)}});
    }
  }
  return {{"data", data.dump(-1, ' ', false, Json::error_handler_t::replace)},
          {"files", files},
          {"has_several", files.size() > 1},
          {"has_fault", trace->first_wrong_step.has_value()},
          {"is_cut", trace->is_cut}};
}

}  // namespace judge::report
