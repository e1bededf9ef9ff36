"""The exercises of real classes, in a corpus that docs/developers/figures.md lays out."""

from __future__ import annotations

import json
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path


def source_of(file: Path) -> str:
    """The opening comment holds the expected outputs."""
    text = file.read_text(errors="replace")
    return text.split("\n*/\n", 1)[-1] if text.lstrip().startswith("/*") else text


@dataclass
class Exercise:
    name: str
    reference: Path
    # Inputs with their answers, or else calls.
    tests: list[tuple[Path, Path]] | list[str]
    programs: list[Path]
    prepended: str = ""

    def lay_out(self, folder: Path, numbers: list[int]) -> Path:
        folder.mkdir()
        (folder / ("reference" + self.reference.suffix)).write_text(source_of(self.reference))
        calls = []
        for number in numbers:
            if isinstance(test := self.tests[number], str):
                calls.append(f"print(repr({test}))")
            else:
                for ending, file in zip(("in", "ans"), test):
                    (folder / f"{number}.{ending}").write_bytes(file.read_bytes())
        if calls:
            (folder / "problem.yaml").write_text(f"languages: [python3]\ncalls: {json.dumps(calls)}\n")
            (folder / "prepend.py").write_text(self.prepended)
        return folder


def itsp(corpus: Path, is_test: bool, ending: str) -> Iterator[Exercise]:
    for reference in sorted(corpus.glob("ITSP/dataset/Lab-*/*/Main.c")):
        name = reference.parent.name
        inputs = sorted(corpus.glob(f"ITSP/dataset/test/in.{name}.*.txt"))
        if int(name) % 2 != is_test:
            yield Exercise(name, reference,
                           [(file, file.with_name("out" + file.name[2:])) for file in inputs],
                           sorted(reference.parent.glob(f"*_{ending}.c")))


def refactory(corpus: Path, is_test: bool, kind: str) -> Iterator[Exercise]:
    for number in (2, 4) if is_test else (1, 3, 5):
        folder = corpus / f"refactory/data/question_{number}"
        yield Exercise(folder.name, folder / "code/reference/reference.py",
                       [file.read_text().strip() for file in sorted(folder.glob("ans/input*"))],
                       sorted(folder.glob(f"code/{kind}/*.py")),
                       "".join(file.read_text() for file in folder.glob("code/global.py")))


def intro_class_java(corpus: Path, is_test: bool) -> Iterator[Exercise]:
    """The halves are of students, by the first digit of their ids."""
    for folder in sorted(corpus.glob("IntroClassJava/dataset/*")):
        tests = corpus / "IntroClass" / folder.name / "tests"
        programs = [file for file in sorted(folder.glob("*/*/src/main/java/*/*.java"))
                    if file.parents[5].name != "ref" and int(file.parents[5].name[0], 16) % 2 != is_test]
        yield Exercise(folder.name, tests / f"{folder.name}.c",
                       [(file, file.with_suffix(".out")) for file in sorted(tests.glob("*box/*.in"))],
                       programs)
