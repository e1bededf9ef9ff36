#pragma once

#include "cli/session.hpp"
#include "intake/assignment_file.hpp"

namespace judge::cli {

/// The arguments of a command that takes a problem or an assignment, and writes a folder.
struct AssignmentOptions : Options {
  std::string work;
  std::optional<fs::path> out;

  /// The first argument, and --out.
  void declare(Arguments& arguments, const std::string& out_help);

  /// What to give Session, so that it finds the workspace around an assignment file too.
  Options for_session() const;
  Strings problems() const;

  /// A package of several problems is an assignment of them all. Unless `for_judging`, time limits that
  /// packages leave open stay so. Throws InputError.
  intake::AssignmentFile read_assignment(Session& session, bool for_judging = true) const;
  /// By --locale, or else by the assignment, or else by the system.
  bool is_chinese(const intake::AssignmentFile& assignment) const;
};

}  // namespace judge::cli
