// judge-tracer runs a C or C++ program inside its sandbox, and writes its steps as recording.hpp says. It
// takes the program's place on the command line.

#include <dwarf.h>
#include <sys/wait.h>

#include <csignal>
#include <fstream>
#include <iostream>
#include <nlohmann/json.hpp>

#include "values.hpp"

namespace judge::tracer {
namespace {

constexpr std::size_t kMostSteps = 10'000;
constexpr std::streamoff kMostBytes = 8 << 20;
constexpr std::size_t kDeepestCall = 200;
constexpr const char* kFolder = "../program/";

struct Frame {
  /// Where its caller's frame pointer is saved.
  Word base = 0;
  /// Where its statement began, and the latest point in that.
  Word running = 0;
  Word last = 0;
  /// Its variables before any destructor ran; null unless it may be returning.
  nlohmann::json before_closing{};
};

class Recorder {
 public:
  Recorder(DebugInfo& info, StoppedProgram& program) : info_(info), program_(program) {}

  void run() {
    while (const std::optional<Event> event = program_.next()) {
      if (steps_ >= kMostSteps || file_.tellp() > kMostBytes || frames_.size() > kDeepestCall) {
        write({{"cut", true}});
        return;
      }
      if (event->kind == Event::kBreakpoint) {
        reach(*event);
      } else if (!frames_.empty()) {
        finish(*event);
        frames_.clear();
        if (event->kind == Event::kCrash) write({{"crash", steps_ - 1}});
      }
    }
  }

 private:
  void write(const nlohmann::json& line) {
    file_ << line.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace) << '\n' << std::flush;
  }

  void reach(const Event& event) {
    const Point& point = info_.points().at(event.place);
    // An exception or a longjmp leaves frames with no word. At its last byte, a function's own is just gone.
    const Word least = point.kind == Point::Kind::exit ? event.stack - sizeof(Word) : event.stack;
    while (!frames_.empty() && frames_.back().base < least) frames_.pop_back();
    if (point.kind == Point::Kind::entry) {
      frames_.push_back({event.stack - sizeof(Word), event.place, event.place});
      return;
    }
    if (frames_.empty()) return;
    Frame& frame = frames_.back();
    if (point.kind == Point::Kind::exit) {
      finish(event);
      frames_.pop_back();
    } else if (point.kind == Point::Kind::closing) {
      if (frame.before_closing.is_null()) frame.before_closing = variables();
    } else {
      frame.before_closing = nullptr;
      if (point.line != info_.points().at(frame.running).line || event.place <= frame.last) {
        finish(event);
        frame.running = event.place;
      }
      frame.last = event.place;
    }
  }

  std::vector<Block> arrays() {
    std::vector<Block> found;
    const std::vector<Block> none;
    for (const Frame& frame : frames_) {
      for (const Entry& variable : info_.variables_at(frame.last)) {
        if (variable.type().tag() != DW_TAG_array_type) continue;
        found.push_back({variable.evaluate(DW_AT_location, frame.base, program_).value_or(0),
                         ValueWriter(program_, frame.base, none).size_of(variable.type())});
      }
    }
    return found;
  }

  /// Those of the innermost frame.
  nlohmann::json variables() {
    const Frame& frame = frames_.back();
    const std::vector<Block> known = arrays();
    nlohmann::json found = nlohmann::json::array();
    for (const Entry& variable : info_.variables_at(frame.last)) {
      if (const std::optional<Word> address = variable.evaluate(DW_AT_location, frame.base, program_))
        found.push_back(nlohmann::json::array(
            {variable.name(), ValueWriter(program_, frame.base, known).write(variable.type(), *address)}));
    }
    return found;
  }

  /// Writes the innermost frame's statement as one that has run.
  void finish(const Event& event) {
    const Frame& frame = frames_.back();
    const Point& point = info_.points().at(frame.running);
    write({{"file", point.file->name},
           {"line", point.line},
           {"function", point.function.name()},
           {"depth", frames_.size() - 1},
           {"printed", event.printed},
           {"read", event.read},
           {"variables", frame.before_closing.is_null() ? variables() : frame.before_closing}});
    ++steps_;
  }

  DebugInfo& info_;
  StoppedProgram& program_;
  std::ofstream file_{".trace"};
  std::vector<Frame> frames_;
  std::size_t steps_ = 0;
};

int trace(char** command) {
  std::ifstream listing(kFolder + std::string(".own"));
  std::string start;
  std::getline(listing, start);
  start.insert(0, kFolder);
  std::vector<OwnFile> own;
  for (OwnFile file; std::getline(listing >> file.first >> file.last >> std::ws, file.name);)
    own.push_back(file);
  DebugInfo info(start.c_str(), own);
  std::vector<Word> points;
  for (const auto& [address, point] : info.points()) points.push_back(address);
  command[0] = start.data();
  StoppedProgram program(command, points);
  Recorder(info, program).run();
  const int status = program.finish();
  if (WIFSIGNALED(status)) std::raise(WTERMSIG(status));
  return WEXITSTATUS(status);
}

}  // namespace
}  // namespace judge::tracer

int main(int /*count*/, char** arguments) {
  try {
    return judge::tracer::trace(arguments);
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
  }
}
