"""Runs a Python program, and writes its steps as recording.hpp says."""

from __future__ import annotations

import sys

FOLDER = sys.path.pop(0)

import collections  # noqa: E402
import io  # noqa: E402
import itertools  # noqa: E402
import json  # noqa: E402
import os  # noqa: E402
import re  # noqa: E402
import runpy  # noqa: E402
from types import FrameType, ModuleType  # noqa: E402
from typing import Any, Callable, Iterable  # noqa: E402

MOST_STEPS, MOST_BYTES, MOST_ITEMS, MOST_VALUES, MOST_CHARACTERS, DEEPEST = 10_000, 8 << 20, 40, 300, 200, 24
BRACKETS: dict[type, str] = {list: "[]", tuple: "()", set: "{}", frozenset: "{}", collections.deque: "[]"}


class Writer:
    """Writes one value. It calls none of the author's methods, which could change what the program does."""

    def __init__(self) -> None:
        self.left = MOST_VALUES
        self.path: list[int] = []

    def each(self, items: Iterable[Any], write: Callable[[Any], str]) -> str:
        texts = []
        for index, item in enumerate(itertools.islice(items, MOST_ITEMS + 1)):
            texts.append("…" if index == MOST_ITEMS or self.left <= 0 else write(item))
            if texts[-1] == "…":
                break
        return ", ".join(texts)

    def contents(self, value: Any) -> str:
        kind = type(value)
        if isinstance(value, dict):
            pairs = self.each(dict.items(value), lambda pair: ": ".join(map(self.write, pair)))
            return "{" + pairs + "}"
        for base, (first, last) in ((base, tuple(signs)) for base, signs in BRACKETS.items()):
            if issubclass(kind, base):
                items = self.each(getattr(base, "__iter__")(value), self.write)
                is_lone = base is tuple and tuple.__len__(value) == 1
                return first + items + "," * is_lone + last if items or first != "{" else "set()"
        if kind.__module__ in ("fractions", "decimal", "datetime"):
            return str(value)
        if not getattr(sys.modules.get(kind.__module__), "__file__", "").startswith(FOLDER):
            return f"<{kind.__name__}>"
        try:
            fields = object.__getattribute__(value, "__dict__").items()
        except AttributeError:
            fields = ()
        return kind.__name__ + "{" + self.each(fields, lambda pair: f"{pair[0]}: {self.write(pair[1])}") + "}"

    def write(self, value: Any) -> str:
        self.left -= 1
        if type(value) in (str, bytes):
            return repr(value[:MOST_CHARACTERS]) + "…" * (len(value) > MOST_CHARACTERS)
        if type(value) is int and value.bit_length() > 3 * MOST_CHARACTERS:
            return "…"
        if value is None or type(value) in (int, bool, float, complex, range):
            return repr(value)
        if id(value) in self.path:
            return "↺"
        if len(self.path) == DEEPEST:
            return "…"
        self.path.append(id(value))
        text = self.contents(value)
        self.path.pop()
        return text


class Lines(io.RawIOBase):
    """Standard input, a line at a time, so that its position tells how much has been used."""

    def readable(self) -> bool:
        return True

    def fileno(self) -> int:
        return 0

    def readinto(self, buffer: Any) -> int:
        start = os.lseek(0, 0, os.SEEK_CUR)
        line = os.pread(0, len(buffer), start)
        line = line[:line.find(b"\n") + 1 or None]
        buffer[:len(line)] = line
        return os.lseek(0, len(line), os.SEEK_CUR) - start


class Tracer:
    def __init__(self, own: dict[str, range]) -> None:
        self.own = {os.path.join(FOLDER, name): (name, lines) for name, lines in own.items()}
        self.words: set[str] = set()
        for path, (_, lines) in self.own.items():
            with open(path, errors="replace") as source:
                self.words.update(re.findall(r"\w+", "".join(list(source)[lines.start - 1:lines.stop - 1])))
        self.file = open(".trace", "w", buffering=1, errors="replace")
        self.output = sys.stdout
        # The line that each of the author's frames is on, the innermost last.
        self.running: dict[FrameType, int] = {}
        self.steps = self.size = 0
        self.raised: tuple[BaseException, int] | None = None

    def variables(self, frame: FrameType) -> list[tuple[str, str]]:
        own = frame.f_locals
        every = [*own.items(), *(pair for pair in frame.f_globals.items() if pair[0] not in own)]
        return [(name, Writer().write(value)) for name, value in every
                if name in self.words and not name.startswith("__") and not callable(value)
                and not isinstance(value, ModuleType) and type(value).__module__ != "typing"]

    def finish(self, frame: FrameType) -> None:
        name, lines = self.own[frame.f_code.co_filename]
        if self.running[frame] not in lines:
            return
        if not self.output.closed:
            self.output.flush()
        step = {"file": name, "line": self.running[frame], "function": frame.f_code.co_name,
                "depth": len(self.running) - 1, "printed": os.lseek(1, 0, os.SEEK_CUR),
                "read": os.lseek(0, 0, os.SEEK_CUR), "variables": self.variables(frame)}
        self.size += self.file.write(json.dumps(step, ensure_ascii=False) + "\n")
        self.steps += 1

    def follow(self, frame: FrameType, event: str, argument: Any) -> Any:
        if self.steps >= MOST_STEPS or self.size > MOST_BYTES or len(self.running) > 200:
            sys.settrace(None)
            self.file.write('{"cut": true}\n')
            self.raised = None
            return None
        if event == "call":
            name = frame.f_code.co_name
            # A comprehension is part of its statement, and a class's body only defines things.
            is_followed = name == "<module>" or (not name.startswith("<") and frame.f_code.co_flags & 2)
            if frame.f_code.co_filename not in self.own or not is_followed:
                return None
            self.running[frame] = 0 if name == "<module>" else frame.f_lineno
        elif event == "exception":
            if not self.raised or self.raised[0] is not argument[1]:
                self.raised = argument[1], self.steps
        else:
            self.finish(frame)
            self.running[frame] = frame.f_lineno
            if event == "return":
                del self.running[frame]
        return self.follow


def main() -> None:
    with open(os.path.join(FOLDER, ".own")) as listing:
        start, *rows = listing.read().splitlines()
    tracer = Tracer({name: range(int(first), int(last) + 1)
                     for first, last, name in (row.split(" ", 2) for row in rows)})
    sys.stdin = io.TextIOWrapper(io.BufferedReader(Lines()), errors=sys.stdin.errors)
    sys.path.insert(0, FOLDER)
    sys.settrace(tracer.follow)
    try:
        runpy.run_path(os.path.join(FOLDER, start), run_name="__main__")
    except Exception as error:
        sys.settrace(None)
        if tracer.raised and tracer.raised[0] is error:
            tracer.file.write(json.dumps({"crash": tracer.raised[1]}) + "\n")
        raise


main()
