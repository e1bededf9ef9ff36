"""Runs with each Python submission to a problem with unit tests.

It runs the test that its first argument names, and then writes how that went to the file .outcome, in
GoogleTest's words. The second argument is how many tests there should be.
"""

from __future__ import annotations

import ast
import importlib
import os
import sys
import traceback
import unittest
from types import FrameType
from typing import Any

FOLDER = os.path.dirname(os.path.abspath(sys.argv[0]))


def is_of_tests(frame: FrameType) -> bool:
    return os.path.basename(frame.f_code.co_filename).startswith("judge_test_")


def assertion_at(frame: FrameType, line: int) -> ast.Call | None:
    with open(frame.f_code.co_filename, "rb") as file:
        nodes = ast.walk(ast.parse(file.read()))
    for node in nodes:
        if isinstance(node, ast.Call) and getattr(node.func, "attr", "").startswith("assert") and node.args:
            if node.lineno <= line <= (node.end_lineno or line):
                return node
    return None


def is_literal(node: ast.expr) -> bool:
    return not any(isinstance(each, (ast.Name, ast.Call)) for each in ast.walk(node))


def describe(error: BaseException) -> str:
    """What was called, what it gave and what was expected, for the commonest assertions."""
    frames = list(traceback.walk_tb(error.__traceback__))
    own = [index for index, (frame, _) in enumerate(frames[:-1]) if is_of_tests(frame)]
    call = assertion_at(*frames[own[-1]]) if own else None
    if not call:
        return str(error)
    inner = frames[own[-1] + 1][0]
    name, values = inner.f_code.co_name, inner.f_locals
    fixed = {"assertTrue": True, "assertFalse": False, "assertIsNone": None}
    if name in ("assertEqual", "assertAlmostEqual") and len(call.args) > 1:
        called, actual, expected = call.args[0], values["first"], values["second"]
        if is_literal(called):
            called, actual, expected = call.args[1], expected, actual
    elif name in fixed:
        called, actual, expected = call.args[0], values.get("expr", values.get("obj")), fixed[name]
    else:
        return str(error)
    note = str(error).rpartition(" : ")[2] if " : " in str(error) else ""
    return f"Value of: {ast.unparse(called)}\n  Actual: {actual!r}\nExpected: {expected!r}\n{note}"


class Recorder(unittest.TestResult):
    outcome = "failed\nthe test did not pass"

    def addSuccess(self, test: unittest.TestCase) -> None:
        self.outcome = "passed\n"

    def addFailure(self, test: unittest.TestCase, err: Any) -> None:
        self.outcome = "failed\n" + describe(err[1])
        super().addFailure(test, err)

    def addError(self, test: unittest.TestCase, err: Any) -> None:
        if isinstance(err[1], SystemExit):
            raise SystemExit(err[1].code)
        frames = [each for each in traceback.extract_tb(err[2]) if each.filename.startswith(FOLDER)]
        print("Traceback (most recent call last):", file=sys.stderr)
        print(*traceback.format_list(frames), *traceback.format_exception_only(err[0], err[1]),
              sep="", file=sys.stderr)
        sys.stderr.flush()
        os._exit(1)

    def addSubTest(self, test: unittest.TestCase, subtest: unittest.TestCase, err: Any) -> None:
        if err and not self.failures:
            (self.addFailure if isinstance(err[1], AssertionError) else self.addError)(subtest, err)


def run() -> str:
    tests = {}
    for file in sorted(os.listdir(FOLDER)):
        if file.startswith("judge_test_"):
            module = importlib.import_module(file[:-3])
            for suite in unittest.defaultTestLoader.loadTestsFromModule(module):
                for test in suite if isinstance(suite, unittest.TestSuite) else []:
                    if type(test).__module__ == module.__name__ and isinstance(test, unittest.TestCase):
                        tests[test.id().partition(".")[2]] = test
    if str(len(tests)) != sys.argv[2] or sys.argv[1] not in tests:
        return "unknown\n"
    recorder = Recorder()
    unittest.TestSuite([tests[sys.argv[1]]]).run(recorder)
    return recorder.outcome


path = os.path.abspath(".outcome")
outcome = run()
with open(path, "w", errors="backslashreplace") as result:
    result.write(outcome)
