#pragma once

#include <functional>

#include "debug_info.hpp"

namespace judge::tracer {

/// Writes one variable's value as a student would.
class ValueWriter {
 public:
  /// `arrays` are the variables that a pointer may point into. The arguments must outlive it.
  ValueWriter(StoppedProgram& program, Word frame, const std::vector<Block>& arrays)
      : program_(program), frame_(frame), arrays_(arrays) {}

  std::string write(const Entry& type, Word address);
  /// That of an array may depend on the frame.
  Word size_of(const Entry& type);

 private:
  /// Gives the address of each item in turn, and then 0.
  using Items = std::function<Word()>;

  std::string scalar(const Entry& type, Word address);
  std::string pointer(const Entry& target, Word address);
  std::string text(Word address, Word most, bool needs_end);
  std::vector<Word> dimensions(const Entry& array);
  std::string array(const Entry& element, Word address, std::vector<Word> counts);
  std::string fields(const Entry& type, Word address);
  std::string bit_field(const Entry& member, Word address);
  std::string each(const Entry& type, const Items& next, bool is_map = false);

  // The layouts of these are libstdc++'s, which its ABI fixes. See containers.cpp.
  std::optional<std::string> container(const Entry& type, Word address);
  std::string bits(Word address);
  static Items run_of(Word start, Word end, Word size);
  Items chain(Word first, Word end, Word offset);
  Items tree(Word address);
  Items deque(Word address, Word size);

  StoppedProgram& program_;
  Word frame_;
  const std::vector<Block>& arrays_;
  int left_ = 300;
  /// The addresses that pointers have led through.
  std::vector<Word> path_;
};

inline constexpr std::size_t kMostItems = 40;
inline constexpr Word kMostCharacters = 200;

}  // namespace judge::tracer
