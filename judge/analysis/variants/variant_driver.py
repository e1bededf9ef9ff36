"""Runs variants of a program on inputs, each in a fork unless JUDGE_SHARE is set. See variants.cpp.

The arguments are the file that varies, the file in which the program starts, and the program's own.
"""

from __future__ import annotations

import builtins
import importlib.machinery
import os
import signal
import struct
import sys
import time

# Importing typing would double the time that this takes to start.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator
    from types import CodeType, FrameType
    from typing import Any, NoReturn

RAN_OUT = 113
CRASHED = 255
MOST_WRITES = 4096
FOLDER = os.path.dirname(__file__)
VARIED, MAIN, *ARGUMENTS = sys.argv[1:]
STARTS_IN_VARIED = os.path.basename(MAIN) == VARIED
SECONDS = int(os.environ["JUDGE_MICROSECONDS"]) / 1e6
READ_SOURCE = importlib.machinery.SourceFileLoader.get_data

# For each probe, a reading as in probes.hpp, and then the left operand that waits for its right.
readings: list[list[Any]] = []
steps_left = 0
has_run_out = False
compiled: dict[bytes, CodeType] = {}


def judge_branch(probe: int, value: Any) -> Any:
    global steps_left
    steps_left -= 1
    if steps_left < 0:
        os._exit(RAN_OUT)
    readings[probe][3 if value else 1] += 1
    return value


def judge_each(probe: int, items: Iterable[Any]) -> Iterator[Any]:
    for item in items:
        judge_branch(probe, True)
        yield item


def judge_value(slot: int, value: Any) -> Any:
    reading, number = readings[slot >> 2], value
    if type(value) is float:
        reading[9] = 1
    elif type(value) is not int:
        number = ord(value) if type(value) is str and len(value) == 1 else None
    if not slot & 3:
        reading[10] = number
        return value
    left, right = (number, 0) if slot & 2 else (reading[10], number)
    if left is None or right is None or not -1e300 < left < 1e300 or not -1e300 < right < 1e300:
        return value
    if left == right:
        reading[2] += 1
        reading[8] = left
        return value
    above, gap = left > right, abs(left - right)
    if not reading[1 + 2 * above] or gap < reading[4 + above]:
        reading[4 + above], reading[6 + above] = gap, left
    reading[1 + 2 * above] += 1
    return value


class Trace:
    """Which lines of the varied file run, and which of them print."""

    def __init__(self) -> None:
        self.steps = self.line = self.printed = 0
        self.lines: dict[int, tuple[int, int]] = {}
        self.writes: list[str] = []

    def follow(self, frame: FrameType, event: str, _: Any) -> Any:
        if os.path.basename(frame.f_code.co_filename) != VARIED:
            return None
        self.note_output()
        self.line = frame.f_lineno
        if event == "return" and frame.f_back:
            self.line = frame.f_back.f_lineno if frame.f_back.f_code.co_filename.endswith(VARIED) else 0
        if event == "line":
            self.steps += 1
            self.lines[self.line] = (self.lines.get(self.line, (0, 0))[0] + 1, self.steps)
        return self.follow

    def note_output(self) -> None:
        if len(self.writes) < MOST_WRITES and (end := sys.stdout.tell()) > self.printed:
            self.printed = end
            self.writes.append(f"write {self.line} {end}")

    def save(self) -> None:
        with open(".trace", "w") as file:
            for line, (count, last) in self.lines.items():
                print("late" if 2 * last > self.steps else "early", line, count, end=" ", file=file)
            print(*self.writes, end="", file=file)


def run_program(source: bytes, names: dict[str, Any]) -> int:
    """Returns its exit status. `names` are its globals."""
    setattr(importlib.machinery.SourceFileLoader, "get_data",
            lambda loader, path: source if os.path.basename(path) == VARIED else READ_SOURCE(loader, path))
    sys.argv = [MAIN, *ARGUMENTS]
    try:
        if not STARTS_IN_VARIED:
            set_timers(SECONDS)
            sys.modules["runpy"].run_path(MAIN, run_name="__main__")
        else:
            if source not in compiled:
                compiled[source] = compile(source, MAIN, "exec")
            names.update(__name__="__main__", __file__=MAIN)
            set_timers(SECONDS)
            exec(compiled[source], names)
        for thread in sys.modules["threading"].enumerate()[1:] if "threading" in sys.modules else []:
            thread.join()
    except SystemExit as end:
        return end.code & 255 if isinstance(end.code, int) else int(end.code is not None)
    except BaseException:
        return CRASHED
    return 0


def interrupt(*_: object) -> NoReturn:
    """Ends a run that shares the interpreter, which would take long to start again."""
    global has_run_out
    if has_run_out:
        os._exit(RAN_OUT)
    has_run_out = True
    raise KeyboardInterrupt


def set_timers(seconds: float) -> None:
    signal.setitimer(signal.ITIMER_PROF, seconds, seconds)
    # A handler cannot interrupt one long operation, but this signal ends the process.
    signal.setitimer(signal.ITIMER_VIRTUAL, 3 * seconds + 0.02 if seconds else 0)


def become(source: bytes) -> NoReturn:
    trace = Trace() if "JUDGE_TRACE" in os.environ else None

    def leave(status: int) -> NoReturn:
        try:
            set_timers(0)
            sys.settrace(None)
            if trace:
                trace.save()
            sys.stdout.flush()
        finally:
            os._exit(status)

    signal.signal(signal.SIGPROF, lambda *_: leave(RAN_OUT))
    sys.settrace(trace.follow if trace else None)
    leave(run_program(source, {}))


def run_forked(source: bytes, report: int) -> tuple[int, float]:
    """Returns its exit status, and the seconds that it used."""
    if (child := os.fork()) == 0:
        os.close(report)
        become(source)
    _, status, used = os.wait4(child, 0)
    return CRASHED if status & 127 else status >> 8, used.ru_utime + used.ru_stime


def run_here(source: bytes) -> tuple[int, float]:
    global has_run_out
    has_run_out = False
    start, modules = time.process_time(), len(sys.modules)
    sys.stdin, sys.stdout = open(0, closefd=False), open(1, "w", closefd=False)
    names: dict[str, Any] = {}
    status = run_program(source, names)
    set_timers(0)
    # A file that the program left open is closed now, and not in the middle of another run.
    names.clear()
    if not sys.stdout.closed:
        sys.stdout.flush()
    for name in list(sys.modules)[modules:] if len(sys.modules) > modules else ():
        if os.path.basename(FOLDER) in (getattr(sys.modules[name], "__file__", None) or "").split("/")[-3:]:
            del sys.modules[name]
    return RAN_OUT if has_run_out else status, time.process_time() - start


def take(name: str, most: int = -1) -> bytes:
    if not os.path.exists(name):
        return b""
    with open(name, "rb") as file:
        os.unlink(name)
        return file.read(most)


def jobs_in(listing: bytes) -> Iterator[tuple[int, bytes | None]]:
    at = 0
    while at < len(listing):
        start = listing.index(b"\n", at) + 1
        variant, length = map(int, listing[at:start].split())
        at = start + max(length, 0)
        yield variant, listing[start:at] if length >= 0 else None


def main() -> None:
    global readings, steps_left
    with open(os.path.join(FOLDER, ".variants"), "rb") as file:
        sources = file.read().split(b"\0")
    most, result = int(os.environ["JUDGE_BYTES"]), os.environ["JUDGE_RESULT"]
    shares = "JUDGE_SHARE" in os.environ
    probes, steps = range(int(os.environ["JUDGE_PROBES"])), int(os.environ["JUDGE_STEPS"])
    for module in () if STARTS_IN_VARIED else ("runpy", "pkgutil"):
        importlib.import_module(module)
    vars(builtins).update(judge_branch=judge_branch, judge_each=judge_each, judge_value=judge_value)
    signal.signal(signal.SIGPROF, interrupt)
    listing, report = os.pread(0, os.fstat(0).st_size, 0), os.dup(1)
    streams = [os.open(name, os.O_RDWR | os.O_CREAT) for name in (os.environ["JUDGE_INPUT"], ".output")]
    for variant, given in jobs_in(listing):
        if given is not None:
            os.ftruncate(streams[0], os.pwrite(streams[0], given, 0))
        os.ftruncate(streams[1], 0)
        # The last run may have closed them.
        for number, stream in enumerate(streams):
            os.lseek(os.dup2(stream, number), 0, os.SEEK_SET)
        readings, steps_left = [[probe, 0, 0, 0, 0, 0, 0, 0, 0, 0, None] for probe in probes], steps
        status, seconds = run_here(sources[variant]) if shares else run_forked(sources[variant], report)
        output = take(result, most) if result else os.pread(streams[1], most, 0)
        seen = b"".join(struct.pack("10d", *each[:10]) for each in readings if each[1] or each[2] or each[3])
        heading = f"{status} {int(seconds * 1e6)} {len(output)} {len(seen)}\n"
        os.write(report, heading.encode() + output + seen + (b"" if shares else take(".trace")) + b"\n")


main()
