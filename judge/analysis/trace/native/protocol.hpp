#pragma once

// What judge-tracer and trace_runtime.c say to each other, in 64-bit words, over two pipes. The sandbox
// allows no ptrace, so the program stops itself.
//
// The tracer first sends the number of breakpoints and their addresses, in order. At each event the program
// sends an Event, and then obeys requests: an address asks for that page and a word that says whether it
// could be read.

#include <cstddef>
#include <cstdint>

namespace judge::tracer {

using Word = std::uint64_t;

inline constexpr int kRequestPipe = 40;
inline constexpr int kReplyPipe = 41;
inline constexpr Word kGoOn = 0;
/// The program takes out its breakpoints.
inline constexpr Word kLeave = 1;
inline constexpr std::size_t kPage = 4096;
inline constexpr std::size_t kMostPoints = 50'000;
/// What fills a variable or a block until it is given a value.
inline constexpr unsigned char kUnset = 0xFE;

struct Block {
  static constexpr std::size_t kMostNoted = 512;
  static constexpr Word kFreed = ~Word{0};

  Word start = 0;
  Word size = 0;
};

struct Event {
  static constexpr Word kBreakpoint = 0;
  static constexpr Word kCrash = 1;

  /// Anything else is the program's exit.
  Word kind = kBreakpoint;
  Word place = 0;
  Word stack = 0;
  /// Positions in standard output and input.
  std::int64_t printed = 0;
  std::int64_t read = 0;
  /// The address of the latest Blocks from the heap.
  Word blocks = 0;
};

}  // namespace judge::tracer
