#pragma once

// The lines that a question can name.

#include "asking/small_runs.hpp"

namespace judge::asking {

/// By line.
using LoneStatements = std::map<int, const syntax::StatementNode*>;

/// With each statement that follows a condition or another statement on a line of its own.
std::string with_statements_apart(const std::string& source, syntax::Grammar grammar);

/// The statements that are all that their line holds. Such a line runs just when its statement does.
LoneStatements lone_statements(const syntax::SyntaxTree& tree);

/// Whether one of the statements around it is of this kind.
bool is_within(const syntax::SyntaxTree& tree, const syntax::StatementNode& statement,
               syntax::StatementNode::Kind kind);

/// How many of a trace's steps each line has.
std::map<int, int> runs_of_lines(const grade::Trace& trace);

/// The lone statements for which each trace has as many steps as a counter in the program gives. A compiler
/// may lend a statement's line to other code, such as the jump at the end of `for (;;)`.
LoneStatements truly_traced(testgen::ProblemPrograms& programs, const toolchain::Submission& program,
                            const syntax::SyntaxTree& tree, const std::vector<SmallRun>& runs);

}  // namespace judge::asking
