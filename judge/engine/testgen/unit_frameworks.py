"""How unittest and pytest name their tests and run one. unit_main.py follows this in one file."""

from __future__ import annotations

import os
import sys

# The author's files come last on the path, so that a token.py or a queue.py cannot break the library.
FOLDER = os.path.abspath(sys.path.pop(0))
ALWAYS_THE_LIBRARY = {*sys.modules, *sys.builtin_module_names, "unittest", "pytest"}

import ast  # noqa: E402
import functools  # noqa: E402
import importlib.util  # noqa: E402
import inspect  # noqa: E402
import traceback  # noqa: E402
import unittest  # noqa: E402
from types import CodeType, FrameType, ModuleType  # noqa: E402
from typing import Any, Callable, Dict, Tuple  # noqa: E402

# By this the teacher's tests are told from any that the author wrote.
PREFIX = "judge_test_"
# Its kind and its text.
Outcome = Tuple[str, str]
# It raises what the test does not catch.
Test = Callable[[], Outcome]
# The teacher's by their names, and one that is planted and must fail.
Collected = Tuple[Dict[str, Test], Test]

PLANTED = """
import unittest
class Planted(unittest.TestCase):
    def test(self):
        self.assertEqual(0, 1)
"""
WARM_UP = """
import pytest
@pytest.mark.parametrize("turn", range(10))
def test(turn):
    assert turn
"""
MUST_FAIL: list[tuple[Any, ...]] = [
    ("assertEqual", 0, 1), ("assertEqual", [0], [1]), ("assertNotEqual", 0, 0), ("assertTrue", 0),
    ("assertFalse", 1), ("assertIs", 0, 1), ("assertIsNot", 0, 0), ("assertIsNone", 0), ("assertIn", 0, ()),
    ("assertIsNotNone", None), ("assertNotIn", 0, (0,)), ("assertIsInstance", 0, str), ("assertLess", 0, 0),
    ("assertAlmostEqual", 0, 1), ("assertGreater", 0, 0), ("assertRaises", KeyError, int), ("fail",)]


def fails(check: Callable[..., Any], *arguments: Any) -> bool:
    try:
        check(*arguments)
    except BaseException as error:
        return type(error).__name__ in ("AssertionError", "Failed")
    return False


def assertions_fail() -> bool:
    """Whether each of the usual assertions still fails when it should."""
    case, pytest = unittest.TestCase(), sys.modules.get("pytest")
    if pytest and (not fails(pytest.raises, KeyError, int) or pytest.approx(0) == 1):
        return False
    return vars(unittest.case).get("_ShouldStop") == () and all(
        fails(getattr(case, name), *arguments) for name, *arguments in MUST_FAIL)


def assertions() -> list[int]:
    """It changes if they are redefined, and is much quicker to get than they are to try."""
    pytest = sys.modules.get("pytest")
    parts = [*vars(unittest.TestCase).values(), vars(unittest.case).get("_ShouldStop"),
             getattr(pytest, "raises", None), getattr(pytest, "approx", None)]
    return [id(part) for part in parts] + [id(getattr(unittest.TestCase, name).__code__)
                                           for name, *_ in MUST_FAIL]


def is_of_tests(frame: FrameType) -> bool:
    return os.path.basename(frame.f_code.co_filename).startswith(PREFIX)


def assertion_in(source: str, line: int) -> ast.Call | None:
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Call) and getattr(node.func, "attr", "").startswith("assert") and node.args:
            if node.lineno <= line <= (node.end_lineno or line):
                return node
    return None


def is_literal(node: ast.expr) -> bool:
    return not any(isinstance(each, (ast.Name, ast.Call)) for each in ast.walk(node))


def describe(error: BaseException, sources: dict[str, str]) -> str:
    """In GoogleTest's words: what was called, what it gave and what was expected, where that can be told."""
    frames = list(traceback.walk_tb(error.__traceback__))
    own = [index for index, (frame, _) in enumerate(frames[:-1]) if is_of_tests(frame)]
    if not own:
        return str(error)
    frame, line = frames[own[-1]]
    source = sources.get(os.path.basename(frame.f_code.co_filename), "")
    call = assertion_in(source, line)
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
    text = " ".join(part.strip() for part in (ast.get_source_segment(source, called) or "").splitlines())
    return f"Value of: {text}\n  Actual: {actual!r}\nExpected: {expected!r}\n{note}"


def lacks_assertion(error: BaseException) -> bool:
    """Whether the test calls a method that this Python's unittest does not have, such as assertEquals."""
    frames = [frame for frame, _ in traceback.walk_tb(error.__traceback__)]
    if not isinstance(error, AttributeError) or not frames or not is_of_tests(frames[-1]):
        return False
    test = frames[-1].f_locals.get("self")
    start = f"'{type(test).__name__}' object has no attribute '"
    return isinstance(test, unittest.TestCase) and str(error).startswith((start + "assert", start + "fail"))


def switch_off(reason: Any) -> Any:
    """Stands for unittest.skip. What has that decorator is no test at all, as with GoogleTest's DISABLED_."""
    def decorate(item: Any) -> Any:
        item.judge_is_off = True
        return item
    return decorate(reason) if callable(reason) else decorate


class Framework:
    def __init__(self, sources: dict[str, str]) -> None:
        self.sources = sources
        setattr(unittest, "skip", switch_off)
        # Raising this ends a test as passed. No exception is of an empty tuple.
        setattr(unittest.case, "_ShouldStop", ())

    def start(self, serve: Callable[[], None]) -> None:
        serve()

    def compile(self, text: str, path: str) -> CodeType:
        code: CodeType = compile(text, path, "exec", dont_inherit=True)
        return code

    def collect(self, modules: list[str]) -> Collected:
        raise NotImplementedError

    def warm_up(self) -> None:
        """What the first tests load or specialise, every fork would otherwise do again."""

    def outcome_of(self, error: BaseException) -> Outcome:
        if isinstance(error, AssertionError) or type(error).__name__ == "Failed":
            return "failed", describe(error, self.sources)
        if lacks_assertion(error):
            return "broken", f"the test uses what this Python's unittest does not have: {error}"
        raise error

    def planted_module(self) -> ModuleType:
        module = ModuleType("judge_planted")
        exec(PLANTED, vars(module))
        return module


class Recorder(unittest.TestResult):
    kind = "failed"
    error: BaseException | None = None

    def addSuccess(self, test: unittest.TestCase) -> None:
        self.kind = "passed"

    def addExpectedFailure(self, test: unittest.TestCase, err: Any) -> None:
        self.kind = "passed"

    def addSkip(self, test: unittest.TestCase, reason: str) -> None:
        self.kind = "skipped"

    def addError(self, test: unittest.TestCase, err: Any) -> None:
        self.error = self.error or err[1]

    def addFailure(self, test: unittest.TestCase, err: Any) -> None:
        self.addError(test, err)

    def addSubTest(self, test: unittest.TestCase, subtest: unittest.TestCase, err: Any) -> None:
        if err:
            self.addError(subtest, err)


class Unittest(Framework):
    def run(self, test: unittest.TestCase) -> Outcome:
        recorder = Recorder()
        unittest.TestSuite([test]).run(recorder)
        return self.outcome_of(recorder.error) if recorder.error else (recorder.kind, "")

    def collect(self, modules: list[str]) -> Collected:
        tests: dict[str, Test] = {}
        for module in map(importlib.import_module, modules):
            for kind in list(vars(module).values()):
                if not (isinstance(kind, type) and issubclass(kind, unittest.TestCase)
                        and kind.__module__ == module.__name__ and not hasattr(kind, "judge_is_off")):
                    continue
                methods = {name: getattr(kind, name) for name in unittest.TestLoader().getTestCaseNames(kind)}
                for name in sorted(methods, key=lambda each: first_line_of(methods[each])):
                    if not hasattr(methods[name], "judge_is_off"):
                        add_test(tests, f"{kind.__name__}.{name}", functools.partial(self.run, kind(name)))
        return tests, functools.partial(self.run, self.planted_module().Planted("test"))


def first_line_of(method: Any) -> int:
    return int(getattr(getattr(inspect.unwrap(method), "__code__", None), "co_firstlineno", 0))


def add_test(tests: dict[str, Test], name: str, test: Test) -> None:
    if name in tests:
        raise ValueError(f"two tests are named {name}")
    tests[name] = test


class Pytest(Framework):
    """It is also a plugin, which takes over once pytest has started its session."""

    def start(self, serve: Callable[[], None]) -> None:
        if not importlib.util.find_spec("pytest"):
            sys.path.append("/usr/lib/python3/dist-packages")
        if not importlib.util.find_spec("pytest"):
            sys.exit("pytest is not installed. To get it: sudo apt install python3-pytest")
        self.pytest: Any = importlib.import_module("pytest")
        self.serve = serve
        self.calls: list[Any] = []
        # By the teacher's word. The author's code can call pytest.xfail too.
        self.may_fail: dict[str, bool] = {}
        os.environ["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"
        unused = "cacheprovider stepwise faulthandler junitxml doctest pastebin nose setuponly setupplan"
        self.pytest.main(["-s", "-qq", "--noconftest", "--assert=plain", "-c", os.devnull,
                          "--rootdir", FOLDER, *(f"-pno:{name}" for name in unused.split())], plugins=[self])
        raise self.ending

    def pytest_collection(self, session: Any) -> None:
        self.session = session
        # pytest would report it as an error of its own.
        try:
            self.serve()
        except BaseException as ending:
            self.ending = ending
            self.pytest.exit("")

    def pytest_runtest_makereport(self, call: Any) -> None:
        self.calls.append(call)

    def compile(self, text: str, path: str) -> CodeType:
        tree = ast.parse(text, path)
        importlib.import_module("_pytest.assertion.rewrite").rewrite_asserts(tree, text.encode(), path,
                                                                             self.session.config)
        code: CodeType = compile(tree, path, "exec", dont_inherit=True)
        return code

    def run(self, item: Any) -> Outcome:
        # pytest's own account of a failure takes longer than the test.
        item.repr_failure = item._repr_failure_py = lambda *_, **__: ""
        self.calls.clear()
        reports = sys.modules["_pytest.runner"].runtestprotocol(item, log=False)
        for call, report in zip(self.calls, reports):
            if report.failed:
                return self.outcome_of(call.excinfo.value) if call.excinfo else ("failed", "")
        may_fail = self.may_fail.get(item.nodeid)
        is_skipped = any(report.skipped and not (may_fail and hasattr(report, "wasxfail"))
                         for report in reports)
        return "skipped" if is_skipped else "passed", ""

    def warm_up(self) -> None:
        module = ModuleType("judge_warm_up")
        exec(WARM_UP, vars(module))
        for item in self.items_in(module):
            self.run(item)

    def is_teachers(self, test: Any) -> bool:
        """An import with a star brings in the author's own tests."""
        file = getattr(sys.modules.get(test.__module__), "__file__", None) or ""
        return not file.startswith(FOLDER) or os.path.basename(file) in self.sources

    def items_in(self, module: ModuleType) -> list[Any]:
        path = self.session.config.rootpath / f"{module.__name__}.py"
        collectors = [self.pytest.Module.from_parent(self.session, path=path)]
        collectors[0].obj = module
        collectors[0].own_markers.extend(sys.modules["_pytest.mark.structures"].get_unpacked_marks(module))
        items = []
        while collectors:
            node = collectors.pop()
            if isinstance(node, self.pytest.Item):
                items.append(node)
            else:
                collectors.extend(reversed(list(node.collect())))
        return items

    def collect(self, modules: list[str]) -> Collected:
        if "conftest.py" in self.sources:
            self.session._fixturemanager.parsefactories(importlib.import_module("conftest"), None)
        tests: dict[str, Test] = {}
        counts: dict[str, int] = {}
        for module in map(importlib.import_module, modules):
            for item in self.items_in(module):
                is_off = any(hasattr(each, "judge_is_off") for each in (item.cls, item.obj))
                if is_off or item.get_closest_marker("skip") or not self.is_teachers(item.cls or item.obj):
                    continue
                self.may_fail[item.nodeid] = bool(item.get_closest_marker("xfail") or getattr(
                    item.obj, "__unittest_expecting_failure__", False))
                suite = item.cls.__name__ if item.cls else module.__name__[len(PREFIX):]
                name = f"{suite}.{item.originalname}"
                # pytest's own names have the values of the parameters, which may be hidden.
                if hasattr(item, "callspec"):
                    counts[name] = counts.get(name, -1) + 1
                    name += f"/{counts[name]}"
                add_test(tests, name, functools.partial(self.run, item))
        return tests, functools.partial(self.run, self.items_in(self.planted_module())[0])
