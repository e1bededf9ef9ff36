#pragma once

// C, C++ and Java sources for their drivers.

#include <map>

#include "edits/edit.hpp"

namespace judge::variants {

using edits::Edit;
using edits::Splice;
using syntax::kNone;
using syntax::StatementNode;
using syntax::SyntaxTree;

/// A compiler's message tells the edit by a file or a folder of this name and its number.
inline constexpr std::string_view kVariantFile = "judge-variant-";

/// Whether a source is sound enough to be traced and edited, and short enough for its edits to be tried.
bool can_be_varied(const SyntaxTree& tree);

/// Whether the edit lies within functions, so that it can share a compilation with others.
bool fits_schema(const SyntaxTree& tree, const Edit& edit);

/// One source that holds each of the edits, by its number, and makes the one that the driver chooses as it
/// runs. Only the statement or the condition around an edit is repeated. Each must fit.
std::string schema_of(const SyntaxTree& tree, const std::map<std::size_t, const Edit*>& edits);

/// The numbers of the edits that a compiler's messages reject.
std::set<std::size_t> rejected_in(const std::string& log);

/// The same for Java, whose messages name the `file` that holds the schema, and its lines.
std::set<std::size_t> rejected_in_java(const std::string& log, const std::string& file,
                                       std::string_view schema);

/// The source with calls that tell the driver which lines run and print.
std::string traced_source(const SyntaxTree& tree);

}  // namespace judge::variants
