#pragma once

// The author's functions, lines and variables, from an unoptimised x86-64 program's DWARF.

#include <elfutils/libdw.h>

#include "stopped_program.hpp"

namespace judge::tracer {

/// The lines of a file that are the author's.
struct OwnFile {
  std::string name;
  int first = 0;
  int last = 0;
};

/// An entry of the debug information. One that is missing has the tag 0, and nothing else.
class Entry {
 public:
  Entry() = default;
  explicit Entry(Dwarf_Die die) : die_(die) {}

  int tag() const;
  std::string name() const;
  /// Without typedefs and qualifiers.
  Entry type() const;
  std::optional<Word> number(unsigned attribute) const;
  bool has(unsigned attribute) const;
  std::vector<Entry> children() const;
  /// Zero if it is not fixed.
  Word size() const;
  bool holds(Word place) const;
  /// The value of an attribute that is a number or an expression, in the frame whose saved pointer is at
  /// `frame`.
  std::optional<Word> evaluate(unsigned attribute, Word frame, StoppedProgram& program) const;

  Dwarf_Die* die() const { return &die_; }

 private:
  /// libdw caches in it.
  mutable Dwarf_Die die_{};
};

struct Point {
  /// Code that belongs to the function's last brace is `closing`. The compiler puts some of it early.
  enum class Kind : std::uint8_t { entry, line, closing, exit };

  Kind kind = Kind::line;
  const OwnFile* file = nullptr;
  int line = 0;
  int column = 0;
  Entry function{};
};

class DebugInfo {
 public:
  /// `own` must outlive it. Throws std::runtime_error.
  DebugInfo(const char* program, const std::vector<OwnFile>& own);

  /// By address.
  const std::map<Word, Point>& points() const { return points_; }
  /// Those that can be named at a point: the parameters, the locals that have been declared, and then the
  /// globals.
  const std::vector<Entry>& variables_at(Word place);

 private:
  const OwnFile* owner_of(const char* path, int line) const;
  void add_lines(const Entry& unit, std::map<Word, Point>& rows) const;
  void add_all_in(const Entry& scope, bool is_global, const std::map<Word, Point>& rows);
  void add_function(const Entry& function, const std::map<Word, Point>& rows);

  const std::vector<OwnFile>& own_;
  std::map<Word, Point> points_;
  std::vector<Entry> globals_;
  std::map<Word, std::vector<Entry>> variables_;
};

}  // namespace judge::tracer
