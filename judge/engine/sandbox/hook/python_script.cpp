#include "sandbox/hook/python_script.hpp"

#include <dlfcn.h>
#include <unistd.h>

#include <csignal>
#include <cstdlib>
#include <ctime>

namespace judge::sandbox {
namespace {

constexpr const char* kQuickExit =
#include "quick_exit.py.inc"
    ;
/// A longer run may have much to free, and is charged for that as usual.
constexpr std::clock_t kShortRun = CLOCKS_PER_SEC / 100;

/// Functions of CPython's, all of which are in every version from 3.7 on. Objects are opaque.
struct Python {
  int (*take_lock)() = nullptr;
  void (*release_lock)(int) = nullptr;
  void (*before_fork)() = nullptr;
  void (*after_fork)() = nullptr;
  void* (*new_dictionary)() = nullptr;
  void* (*item)(void*, const char*) = nullptr;
  void* (*run_text)(const char*, int, void*, void*, void*) = nullptr;
  int (*run_file)(FILE*, const char*, int, void*) = nullptr;
  void* (*call)(void*, void*) = nullptr;
  int (*is_true)(void*) = nullptr;
  void (*forget_error)() = nullptr;
  int (*shut_down)() = nullptr;
  void (*leave)(int) = nullptr;

  // And those of quick_exit.py.
  void* has_nothing_to_finish = nullptr;
  void* was_interrupted = nullptr;
};

Python& interpreter() {
  static Python python;
  return python;
}

bool says_yes(void* function) {
  const Python& python = interpreter();
  // NOLINTNEXTLINE(clang-analyzer-core.CallAndMessage): prepare_for_python has found every function.
  void* const answer = python.call(function, nullptr);
  python.forget_error();
  return answer != nullptr && python.is_true(answer) == 1;
}

template <class Function>
bool find(Function*& function, const char* name) {
  function = reinterpret_cast<Function*>(dlsym(RTLD_DEFAULT, name));
  return function != nullptr;
}

}  // namespace

bool prepare_for_python() {
  Python& python = interpreter();
  if (!(find(python.take_lock, "PyGILState_Ensure") && find(python.release_lock, "PyGILState_Release") &&
        find(python.before_fork, "PyOS_BeforeFork") && find(python.after_fork, "PyOS_AfterFork_Child") &&
        find(python.new_dictionary, "PyDict_New") && find(python.item, "PyDict_GetItemString") &&
        find(python.run_text, "PyRun_StringFlags") && find(python.run_file, "PyRun_AnyFileExFlags") &&
        find(python.call, "PyObject_CallObject") && find(python.is_true, "PyObject_IsTrue") &&
        find(python.forget_error, "PyErr_Clear") && find(python.shut_down, "Py_FinalizeEx") &&
        find(python.leave, "Py_Exit")))
    return false;
  constexpr int kFileInput = 257;
  const int lock = python.take_lock();
  void* const names = python.new_dictionary();
  if (python.run_text(kQuickExit, kFileInput, names, names, nullptr) != nullptr) {
    python.has_nothing_to_finish = python.item(names, "has_nothing_to_finish");
    python.was_interrupted = python.item(names, "was_interrupted");
  }
  python.forget_error();
  if (python.has_nothing_to_finish != nullptr) python.before_fork();
  python.release_lock(lock);
  return python.has_nothing_to_finish != nullptr;
}

void run_python(FILE* script, const char* path) {
  const Python& python = interpreter();
  // NOLINTNEXTLINE(clang-analyzer-core.CallAndMessage): prepare_for_python has found every function.
  python.take_lock();
  // An installation may import `random` at its start. This gives each run a seed of its own.
  python.after_fork();
  // It does not return from a SystemExit.
  const int status = python.run_file(script, path, /*closes=*/1, nullptr) == 0 ? 0 : 1;
  if (status != 0 && says_yes(python.was_interrupted)) {
    python.shut_down();
    std::signal(SIGINT, SIG_DFL);
    kill(getpid(), SIGINT);
    std::exit(status);
  }
  if (std::clock() < kShortRun && says_yes(python.has_nothing_to_finish)) std::exit(status);
  python.leave(status);
  std::abort();
}

}  // namespace judge::sandbox
