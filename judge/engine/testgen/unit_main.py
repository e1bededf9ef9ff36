"""Runs with each Python submission to a problem with unit tests. unit_run.hpp says what it reads and writes.

The tests come as a descriptor, as launch.hpp says, and are never files. unit_frameworks.py goes before this.
"""

from __future__ import annotations

import builtins
import gc
import importlib.abc
import importlib.machinery
import importlib.util
import os
import signal
import sys
import traceback
from types import CodeType, FrameType, ModuleType
from typing import Any, Callable, NoReturn

from unit_frameworks import FOLDER, PREFIX, Framework, Outcome, Pytest, Test, Unittest
from unit_frameworks import assertions, assertions_fail

# What gives a program the frames or the objects of the tests, among them the key.
PRYING = {"sys._getframe", "sys._current_frames", "sys.settrace", "sys.setprofile", "gc.get_objects",
          "gc.get_referrers", "gc.get_referents"}


class TeachersModules(importlib.abc.MetaPathFinder, importlib.abc.Loader):
    def __init__(self, codes: dict[str, CodeType]) -> None:
        self.codes = codes

    def find_spec(self, name: str, path: Any = None, target: Any = None) -> Any:
        return importlib.machinery.ModuleSpec(name, self) if name in self.codes else None

    def exec_module(self, module: ModuleType) -> None:
        code = self.codes[module.__name__]
        module.__file__ = code.co_filename
        exec(code, vars(module))


def take_tests() -> dict[str, str]:
    # The search for a repair leaves them in the folder, since it runs this many times.
    kept = os.path.join(FOLDER, ".withheld")
    with open(kept if os.path.exists(kept) else 3, "rb") as file:
        parts = file.read().split(b"\0")
    return {name.decode(): importlib.util.decode_source(text) for name, text in zip(parts[::2], parts[1::2])}


def halt() -> None:
    """A fork server stops here, having read nothing of any submission. See fork_protocol.hpp."""
    gc.collect()
    gc.freeze()
    try:
        os.open("/.halt", os.O_RDONLY)
    except OSError:
        os.closerange(3, 4)
    importlib.invalidate_caches()
    if "random" in sys.modules:
        sys.modules["random"].seed()


def add_authors_modules(always_the_library: set[str]) -> None:
    """A module that has a library's name is imported under another, and only by the files beside it."""
    clashing = {}
    for name in {os.path.splitext(file)[0] for file in os.listdir(FOLDER)} - always_the_library:
        own = importlib.machinery.PathFinder.find_spec(name, [FOLDER]) if name.isidentifier() else None
        if own and own.origin and importlib.util.find_spec(name):
            clashing[name] = own.origin
    sys.path.append(FOLDER)
    plain_import = builtins.__import__

    def import_module(name: str, globals: Any = None, locals: Any = None, fromlist: Any = (),
                      level: int = 0) -> Any:
        top = name.partition(".")[0]
        if level or top not in clashing or not str((globals or {}).get("__file__")).startswith(FOLDER):
            return plain_import(name, globals, locals, fromlist, level)
        spec = importlib.util.spec_from_file_location("judge_own_" + top, clashing[top])
        if spec and spec.loader and spec.name not in sys.modules:
            sys.modules[spec.name] = importlib.util.module_from_spec(spec)
            spec.loader.exec_module(sys.modules[spec.name])
        return plain_import("judge_own_" + name, globals, locals, fromlist, level)

    if clashing:
        setattr(builtins, "__import__", import_module)


def watch_for_prying(teachers: set[str]) -> Callable[[], bool]:
    """Returns what says whether the author's own code has done so."""
    seen: list[str] = []
    busy: list[bool] = []

    def hook(event: str, arguments: tuple[Any, ...]) -> None:
        if busy or (event not in PRYING and (event != "object.__getattr__" or "_frame" not in arguments[1])):
            return
        busy.append(True)
        frame: FrameType | None = sys._getframe(1)
        while frame and frame.f_globals.get("__name__") == "inspect":
            frame = frame.f_back
        file = frame.f_code.co_filename if frame else ""
        if file.startswith(FOLDER) and file not in teachers:
            seen.append(event)
        busy.clear()

    sys.addaudithook(hook)
    return lambda: bool(seen)


def describe_error(error: BaseException) -> str:
    frames = [each for each in traceback.extract_tb(error.__traceback__) if each.filename.startswith(FOLDER)
              and not each.filename.endswith("judge_unit_main.py")]
    return "".join(["Traceback (most recent call last):\n", *traceback.format_list(frames),
                    *traceback.format_exception_only(type(error), error)])


def run_apart(work: Callable[[], Outcome], seconds: float) -> tuple[Outcome, int] | None:
    """Returns its outcome and its microseconds; nothing if it might end otherwise in a run of its own."""
    reader, writer = os.pipe()
    state = sys.modules["random"].getstate() if "random" in sys.modules else None
    printed = os.fstat(1).st_size
    if (child := os.fork()) == 0:
        try:
            if state:
                sys.modules["random"].setstate(state)
            signal.setitimer(signal.ITIMER_PROF, seconds)
            signal.setitimer(signal.ITIMER_REAL, 4 * seconds)
            os.write(writer, "\n".join(work()).encode(errors="backslashreplace")[:60000])
            sys.stdout.flush()
            os._exit(0)
        finally:
            os._exit(1)
    os.close(writer)
    _, status, used = os.wait4(child, 0)
    os.set_blocking(reader, False)
    with open(reader, "rb", 0) as pipe:
        kind, _, text = (pipe.read() or b"").decode(errors="replace").partition("\n")
    if status or not kind or os.fstat(1).st_size - printed > 1 << 20:
        return None
    return (kind, text), int((used.ru_utime + used.ru_stime) * 1e6)


def is_undisturbed() -> bool:
    """Whether a fork would find all that a new process would, and nothing else."""
    threads = sys.modules["threading"].active_count() if "threading" in sys.modules else 1
    return threads == 1 and set(os.listdir()) <= {".outcome", ".withheld"}


def serve(framework: Framework, sources: dict[str, str], always_the_library: set[str]) -> NoReturn:
    codes = {name[:-3]: framework.compile(text, os.path.join(FOLDER, name)) for name, text in sources.items()}
    sys.meta_path.insert(0, TeachersModules(codes))
    sys.meta_path.append(TeachersModules({name[len(PREFIX):]: code for name, code in codes.items()
                                          if name.startswith(PREFIX)}))
    framework.warm_up()
    halt()
    lines = os.pread(0, 1 << 24, 0).decode().split("\n")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    settings = dict(line.split(" ") for line in lines if " " in line)
    names = [line for line in lines if line and " " not in line]
    path = os.path.abspath(".outcome")
    add_authors_modules(always_the_library)
    has_pried = watch_for_prying({code.co_filename for code in codes.values()}
                                 | {os.path.join(FOLDER, "judge_unit_main.py")})
    sys.modules["__main__"] = ModuleType("__main__")

    def record(outcome: Outcome, microseconds: int = 0) -> None:
        text = outcome[1].encode(errors="backslashreplace")
        with open(path, "ab") as file:
            heading = f"{settings.get('key', '-')} {outcome[0]} {microseconds} {len(text)}\n"
            file.write(heading.encode() + text)

    def checks_fail() -> Outcome:
        return planted() if assertions_fail() else ("passed", "")

    def judge(test: Test) -> Outcome:
        try:
            outcome = test()
        except Exception as error:
            return "error", describe_error(error)
        if has_pried():
            return "forged", "it looks into the frames or the objects of the tests"
        if outcome[0] == "passed" and not (sound_assertions == assertions() or checks_fail()[0] == "failed"):
            return "forged", "it has redefined the assertions, or the way in which tests are run"
        return outcome

    try:
        tests, planted = framework.collect([name for name in codes if name.startswith(PREFIX)])
    except Exception as error:
        print(describe_error(error), end="", file=sys.stderr)
        leave(1)
    sound_assertions = None
    if not names:
        record(("listed", "\n".join(tests)))
    elif not set(names) <= set(tests):
        record(("unknown", ""))
    elif "each" not in settings:
        record(judge(tests[names[0]]))
    else:
        sys.stdout.flush()
        seconds = int(settings["each"]) / 1e6
        if (run_apart(checks_fail, seconds) or (("",),))[0][0] == "failed":
            sound_assertions = assertions()
        for name in names:
            ended = run_apart(lambda: judge(tests[name]), seconds) if is_undisturbed() else None
            if not ended:
                break
            record(*ended)
    leave(0)


def leave(status: int) -> NoReturn:
    """The search for a repair goes on in this process."""
    if "JUDGE_STEPS" in os.environ:
        raise SystemExit(status)
    try:
        sys.stdout.flush()
        sys.stderr.flush()
    finally:
        os._exit(status)


def main(uses_pytest: bool, always_the_library: set[str]) -> None:
    sources = take_tests()
    framework = Pytest(sources) if uses_pytest else Unittest(sources)
    framework.start(lambda: serve(framework, sources, always_the_library))
