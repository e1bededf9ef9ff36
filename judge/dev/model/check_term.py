"""Drives a real server through seeded sequences of a term's events, and holds it to model.py after each.

A seed always gives the same steps, for as long as the server gives the same answers.
"""

import argparse
import concurrent.futures
import functools
import os
import random
import shutil
import signal
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

import checks
import draws
from contest_steps import ContestSteps
from course_steps import CourseSteps
from model import STUDENTS, Contest, Term
from server import Disagreement, Server, Session
from stage import Outcome, Stage
from workspace import Workspace

STEPS = 30


def prepare(judge: Path, folder: Path) -> dict[str, Session]:
    """Makes a course with no work, and signs everyone in. Sequences start from copies, to spare Argon2."""
    workspace = Workspace(folder)
    workspace.write_accounts()
    workspace.write_course(draws.course(random.Random(0)), has_contest=False)
    server = Server(judge, folder, {})
    try:
        server.start()
        for username in 'teacher', *STUDENTS:
            server.sign_in(username)
    finally:
        server.stop(signal.SIGTERM)
    return server.sessions


def play(stage: Stage) -> None:
    course = CourseSteps(stage)
    contest = ContestSteps(stage, course)
    stage.server.start()
    course.follow_start()
    course.look()
    course.apply()
    weights: dict[Callable[[], Outcome | None], int] = {
        course.hand_in: 30, course.wait: 10, course.change_dates: 6, course.mark_rubric: 14, course.adjust: 2,
        course.edit: 3, course.preview: 7, course.apply: 14, course.discard: 2, course.restart: 2,
        course.answer: 16}
    if stage.has_contest:
        weights |= {course.hand_in: 12, course.wait: 4, course.restart: 7, contest.control: 18,
                    contest.submit: 18, contest.disqualify: 6, contest.rejudge: 5, contest.adjust: 2}
    before = checks.read_gradebook(stage.server.api('/api/course/gradebook'))
    for _ in range(STEPS):
        stage.server.tick(stage.term.now)
        outcome = None
        while outcome is None:
            outcome = stage.draws.choices(list(weights), list(weights.values()))[0]()
        after = checks.read_gradebook(stage.server.api('/api/course/gradebook'))
        moves = checks.moves_between(before, after)
        checks.require_only_moved(outcome.students, moves)
        if outcome.shown is not None:
            checks.require_as_shown(outcome.shown, moves)
        for student in STUDENTS:
            checks.require_the_models_marks(student, after[student], stage.term)
        contest.require_the_models_clock()
        before = after


def try_seed(judge: Path, prepared: Path, sessions: dict[str, Session], seed: int) -> str:
    """The steps and the complaint, or nothing if the server agreed with the model throughout."""
    folder = shutil.copytree(prepared, prepared.with_name(str(seed)))
    chance = random.Random(seed)
    files = draws.course(chance)
    term = Term(files, Contest(chance.choice(['icpc', 'ioi', 'oi'])))
    stage = Stage(chance, term, Server(judge, folder, sessions), Workspace(folder), files, seed % 3 == 0)
    stage.say(f'{files}' + f' and a contest by {term.contest.scoring} rules' * stage.has_contest)
    stage.workspace.write_course(files, stage.has_contest)
    stage.workspace.write_contest(term.contest.scoring)
    try:
        play(stage)
        return ''
    except (Disagreement, OSError) as complaint:
        return '\n  '.join([f'seed {seed}:', *stage.log, f'WRONG (seed {seed}): {complaint}'])
    finally:
        stage.server.stop(signal.SIGKILL)
        shutil.rmtree(folder)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument('judge', type=Path, help='the program')
    parser.add_argument('--first', type=int, default=1, help='the first seed')
    parser.add_argument('--count', type=int, default=1, help='how many seeds')
    parser.add_argument('--jobs', type=int, default=1, help='how many to run at once')
    options = parser.parse_args()
    judge, failures = options.judge.resolve(), 0
    with tempfile.TemporaryDirectory() as work, concurrent.futures.ThreadPoolExecutor(options.jobs) as pool:
        os.environ.setdefault('XDG_CACHE_HOME', f'{work}/cache')
        prepared = Path(work, 'prepared')
        trial = functools.partial(try_seed, judge, prepared, prepare(judge, prepared))
        for report in filter(None, pool.map(trial, range(options.first, options.first + options.count))):
            print(report, flush=True)
            failures += 1
    print(f'term: {options.count - failures} of {options.count} sequences agree with the model')
    return 1 if failures else 0


if __name__ == '__main__':
    sys.exit(main())
