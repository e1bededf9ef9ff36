"""Random programs, courses and edits to them."""

import dataclasses
import random

from model import CONTEST_PROBLEM, STUDENTS, Assignment, Files, Program, Tests

PROBLEMS = ('p', 'q')


def program(draws: random.Random) -> Program:
    """There are ten, so that their builds are soon all in the cache, and that students send some twice."""
    outputs = None if draws.random() < 0.15 else (draws.randrange(2), draws.randrange(2))
    return Program(outputs, draws.randrange(2))


def answers(draws: random.Random) -> tuple[int, int]:
    return draws.randrange(2), draws.randrange(2)


def tests(draws: random.Random) -> Tests:
    return None if draws.random() < 0.12 else answers(draws)


def assignment(draws: random.Random, problems: tuple[str, ...], is_exam: bool) -> Assignment:
    opens, deadline = draws.choice([0, 0, 0, 0, 4]), draws.choice([6, 12, 30])
    return Assignment(
        problems, points=draws.choice([50, 80]), rubric=draws.choice([0, 0, 0, 10, 20]),
        weight=draws.choice([1, 1, 3]), opens=opens, deadline=deadline,
        closes=deadline + (0 if is_exam else draws.choice([24, 72, 200, 200])),
        penalty=draws.choice([0, 10, 25, 25, 60]), is_daily=draws.random() < 0.7,
        attempt='best' if draws.random() < 0.4 else 'last', max_attempts=draws.choice([None, None, 2, 3]),
        extensions={each: draws.choice([9, 20, 60]) for each in STUDENTS if draws.random() < 0.1},
        is_exam=is_exam, is_for_teams=not is_exam and draws.random() < 0.3,
        section_deadlines={each: draws.choice([5, 20, 40]) for each in STUDENTS
                           if not is_exam and draws.random() < 0.2},
        is_by_problem=draws.random() < 0.3, questions=draws.choice([0, 20, 30]))


def course(draws: random.Random) -> Files:
    assignments = {'week1': assignment(draws, PROBLEMS[:draws.choice([1, 1, 2])], False),
                   'week2': assignment(draws, PROBLEMS[1:], draws.random() < 0.2)}
    all_tests = {each: tests(draws) for each in PROBLEMS} | {CONTEST_PROBLEM: answers(draws)}
    return Files(draws.choice([0, 1, 2, 3]), assignments, all_tests, answers(draws))


def edit(draws: random.Random, files: Files) -> tuple[Files, str]:
    """The files with one thing changed, and what that is."""
    kind = draws.random()
    if kind < 0.1:
        days = draws.randrange(4)
        return dataclasses.replace(files, late_days=days), f'late_days to {days}'
    if kind < 0.2:
        key = answers(draws)
        return dataclasses.replace(files, key=key), f'the key to {key}'
    if kind < 0.5:
        broken = [name for name, each in files.tests.items() if each is None]
        problem, new = draws.choice(broken or PROBLEMS), tests(draws)
        edited = files.tests | {problem: new}
        return dataclasses.replace(files, tests=edited), f'the tests of {problem} to {new}'
    name, old = draws.choice(list(files.assignments.items()))
    other = assignment(draws, old.problems, old.is_exam)
    keys = draws.choice([['points'], ['rubric'], ['weight'], ['opens'], ['deadline', 'closes'],
                         ['penalty', 'is_daily'], ['attempt'], ['max_attempts'], ['extensions'],
                         ['section_deadlines'], ['is_by_problem'], ['questions']])
    values = {key: getattr(other, key) for key in keys}
    assignments = files.assignments | {name: dataclasses.replace(old, **values)}
    return dataclasses.replace(files, assignments=assignments), f'{name} to {values}'
