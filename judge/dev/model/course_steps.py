"""What happens in a course. Each step does it to the server and to the model."""

import html
import json
import re
import signal

import draws
from model import (CONTEST, CONTEST_PROBLEM, QUESTIONS, STUDENTS, Adjustment, Answers, Exceptional, Files,
                   Grant, HandIn, Program, RubricMark)
from server import eventually, hidden_fields, require, table
from stage import Outcome, Preview, Stage, location
from workspace import date, source

CHANGES = '/teacher/changes'
# Sessions last a week, and signing in again would cost more than most steps.
LAST_HOUR = 160
EXCEPTIONS: list[Exceptional] = ['extension', 'extension', 'extension', 'make-up', 'excusal', 'none']


class CourseSteps:
    """A step gives None if it cannot be taken just now."""

    def __init__(self, stage: Stage) -> None:
        self.stage, self.term, self.server, self.draws = stage, stage.term, stage.server, stage.draws
        self.proposed: Files | None = None
        self.page: tuple[Preview, Files] | None = None

    def someone(self) -> tuple[str, str, str]:
        """A student, an assignment and one of its problems."""
        name, assignment = self.draws.choice(list(self.term.files.assignments.items()))
        return self.draws.choice(STUDENTS), name, self.draws.choice(assignment.problems)

    def hand_in(self) -> Outcome | None:
        student, name, problem = self.someone()
        if name not in self.term.graded(student):
            return None
        program, counts = draws.program(self.draws), self.term.is_open(student, name)
        page = location(self.stage.submit(student, f'/activities/{name}/problems/{problem}', program))
        is_barred = self.stage.exams_of(student) - {name} or (
            counts and self.term.has_used_up(name, problem, self.term.attempts(student, name, problem)))
        require(not page if is_barred else page or not counts, 'it was taken' if page else 'it was refused')
        if not page:
            return Outcome()
        had_je = counts and self.term.files.tests[problem] is None
        made = HandIn(self.term.now, program, not counts, self.term.grants(name), had_je)
        for member in self.term.team(student, name):
            self.term.work(member, name).hand_ins.setdefault(problem, []).append(made)
        if self.draws.random() < 0.02 and self.stage.on_disk == self.term.files:
            self.start_again(signal.SIGKILL, 0)
        eventually(lambda: bool(self.server.api(f'/api/course{page}')['verdict']), 'the verdict')
        return Outcome(set(self.term.team(student, name)))

    def answer(self) -> Outcome | None:
        student, name, _ = self.someone()
        if (name not in self.term.graded(student) or not self.term.files.assignments[name].questions
                or self.stage.exams_of(student) - {name}):
            return None
        is_told = self.term.tells_marks(student, name)
        is_in_time = self.term.now < self.term.dates(student, name).due and not is_told
        made = Answers(self.term.now, draws.answers(self.draws), is_in_time, is_told)
        self.stage.say(f'{student} saves {made} in {name}')
        page = f'/activities/{name}/problems/{QUESTIONS}-{name}'
        form = hidden_fields(self.server.get(page, student), f'{page}/answers')
        # Only a page that tells marks has a button for checking, and so a nonce.
        require(bool(form['nonce']) == is_told if form else not is_in_time, f'it has {form}')
        picks = json.dumps({'a': made.picks[0], 'b': made.picks[1], 'note': len(self.stage.log)})
        reply = self.server.post(f'{page}/answers', form | {'answers': picks, 'check': 1}, student)
        if reply.status != 200:
            require(not made.was_in_time, f'it gave {reply}')
            return Outcome()
        for member in self.term.team(student, name):
            self.term.work(member, name).answers.append(made)
        stored = location(reply) if is_told else f'/submissions/{json.loads(reply.text)["version"]}'
        eventually(lambda: bool(self.server.api(f'/api/course{stored}')['verdict']), 'the verdict')
        return Outcome(set(self.term.team(student, name)))

    def change_dates(self) -> Outcome | None:
        student, name, _ = self.someone()
        work = self.term.work(student, name)
        kind = self.draws.choice(EXCEPTIONS)
        # A make-up is sat alone, and the model's team never parts.
        if kind == 'make-up' and self.term.files.assignments[name].is_for_teams:
            return None
        opens = self.term.now + self.draws.choice([-3, 0, 0, 2])
        due = self.term.now + self.draws.choice([3, 20, 50] if kind == 'make-up' else [-2, 3, 20, 50])
        self.stage.say(f'{student} gets {kind} in {name}, from {opens} to {due}')
        answer = self.server.post(f'/activities/{name}/students/{student}/dates',
                                  {'kind': kind, 'opens': date(opens), 'due': date(due)})
        if answer.status != 200:
            require(kind == 'extension' and due <= self.term.dates(student, name).due, f'it gave {answer}')
            return Outcome()
        for each in STUDENTS:
            if self.term.files.assignments[name].questions and self.term.has_closed_for_all(each, name):
                own = self.term.work(each, name)
                own.told += [saved.time for saved in own.answers if saved.was_in_time]
        if kind == 'extension' and work.grant.kind == 'make-up':
            work.grant = Grant('make-up', work.grant.opens, max(work.grant.due, due))
        else:
            work.grant = Grant(kind, opens, due)
        return Outcome(set(self.term.team(student, name)))

    def mark_rubric(self) -> Outcome | None:
        places = [(student, name, problem) for student in STUDENTS for name in self.term.graded(student)
                  for problem in self.term.files.assignments[name].problems
                  if self.term.files.assignments[name].rubric and self.term.attempts(student, name, problem)]
        if not places:
            return None
        student, name, problem = self.draws.choice(places)
        share = self.draws.choice([0, 0.5, 1])
        program = self.program_shown(student, name, problem)
        self.stage.say(f'{student} gets {share} of the rubric for {program} in {name} {problem}')
        self.server.api(f'/api/course/activities/{name}/marks',
                        {'student': student, 'problem': problem, 'criterion': 'style',
                         'points': share * self.term.files.assignments[name].rubric})
        for member in self.term.team(student, name):
            marks = self.term.work(member, name).rubric_marks
            marks.setdefault(problem, []).append(RubricMark(self.term.now, program, share))
        return Outcome(set(self.term.team(student, name)))

    def program_shown(self, student: str, name: str, problem: str) -> Program:
        """The one that a marker is given to read."""
        page = re.sub('<[^>]*>', '', self.server.get(f'/activities/{name}/marking/{problem}/{student}'))
        text = html.unescape(page)
        shown = {each.program for each in self.term.attempts(student, name, problem)
                 if all(line in text for line in source(each.program).splitlines())}
        require(len(shown) == 1, f'the marker of {student} in {name} {problem} is shown {shown}')
        return shown.pop()

    def adjust(self) -> Outcome | None:
        student, name, problem = self.someone()
        if name not in self.term.graded(student):
            return None
        now = self.term.now
        adjustment = self.draws.choice([Adjustment(now, 'add', '', 5),
                                        Adjustment(now, 'add', problem, self.draws.choice([-30, 5])),
                                        Adjustment(now, 'set', problem, self.draws.choice([0, 35]))])
        # A second like the first is meant, and counts.
        for _ in range(self.draws.choice([1, 1, 1, 2])):
            self.stage.say(f'{student} gets {adjustment} in {name}')
            self.server.act(f'/activities/{name}/students/{student}/marks', kind=adjustment.kind,
                            problem=adjustment.problem, points=adjustment.points)
            self.term.work(student, name).adjustments.append(adjustment)
        return Outcome({student})

    def edit(self) -> Outcome:
        self.stage.on_disk, what = draws.edit(self.draws, self.stage.on_disk)
        self.stage.say(f'the teacher edits {what}')
        self.stage.workspace.write_course(self.stage.on_disk, self.stage.has_contest)
        return Outcome()

    def preview(self) -> Outcome:
        if self.stage.on_disk == self.term.files and self.draws.random() < 0.3:
            _, name, problem = self.someone()
            self.stage.say(f'the teacher previews a rejudge of {name} {problem}')
            self.server.act(f'/activities/{name}/problems/{problem}/rejudge')
        else:
            if self.stage.on_disk == self.term.files:
                self.edit()
            self.stage.say('the teacher reads the files again')
            self.server.act('/teacher/reload')
        self.proposed = self.stage.on_disk
        self.look()
        return Outcome()

    def look(self) -> None:
        def ready_page() -> str | None:
            page = self.server.get(CHANGES)
            require(page, 'the proposal is gone')
            return page if 'Marks that would change' in page else None

        if self.proposed:
            page = eventually(ready_page, 'the preview')
            results = [row[0].split()[-1] for row in table(page, 'changes')]
            self.page = Preview(hidden_fields(page, CHANGES), table(page, 'moves'), results), self.proposed

    def apply(self) -> Outcome | None:
        """On the page as it was loaded. If that is out of date it may be refused, but a fresh one may not."""
        if not self.page:
            return None
        self.stage.say('the teacher presses Apply')
        if not self.press_apply(self.page[0]):
            if not self.proposed:
                self.page = None
                return Outcome()
            self.stage.say('it is refused, so the teacher loads the page and presses Apply again')
            self.look()
            require(self.press_apply(self.page[0]), 'Apply was refused on a fresh page')
        before = self.term.contest.results(self.term.files.tests[CONTEST_PROBLEM])
        (preview, self.term.files), self.page, self.proposed = self.page, None, None
        after = self.term.contest.results(self.term.files.tests[CONTEST_PROBLEM])
        moved = [f'#{number}' for number, (old, new) in enumerate(zip(before, after), 1) if old != new]
        require(preview.results == moved, f'Apply showed the results {preview.results}, and moved {moved}')
        return Outcome(set(STUDENTS), preview.rows)

    def press_apply(self, preview: Preview) -> bool:
        return location(self.server.post(CHANGES, preview.fields | {'choice': 'apply'})) not in ('', CHANGES)

    def discard(self) -> Outcome | None:
        if not self.proposed:
            return None
        self.stage.say('the teacher discards the proposal')
        self.server.act(CHANGES, **hidden_fields(self.server.get(CHANGES), CHANGES), choice='discard')
        self.proposed = None
        return Outcome()

    def wait(self) -> Outcome | None:
        hours = self.draws.choice([2, 5, 11, 24, 24])
        if self.term.now + hours > LAST_HOUR:
            return None
        self.stage.say(f'{hours} hours pass')
        outcome = self.move_clock(hours)
        if self.stage.has_contest:
            # To a contest the machine's clock was set, which it must see before any kill.
            self.server.get(f'/contests/{CONTEST}/teacher')
        return outcome

    def move_clock(self, hours: int) -> Outcome:
        """Only those for whom something opens may have a mark moved."""
        before = {student: self.term.graded(student) for student in STUDENTS}
        self.term.now += hours
        self.server.set_clock(self.term.now)
        return Outcome({student for student in STUDENTS if self.term.graded(student) != before[student]})

    def restart(self) -> Outcome:
        hours = self.draws.choice([0, 1, 2, 3, 4, 8]) if self.term.now < LAST_HOUR - 8 else 0
        return self.start_again(self.draws.choice([signal.SIGKILL, signal.SIGKILL, signal.SIGTERM]), hours)

    def start_again(self, how: signal.Signals, hours: int) -> Outcome:
        self.stage.say(f'the server gets {how.name}, and is off for {hours} hours')
        self.server.stop(how)
        outcome = self.move_clock(hours)
        self.term.contest.cut_power(hours)
        self.server.start()
        self.follow_start()
        return outcome

    def follow_start(self) -> None:
        """Edited files either wait as a proposal or are in use. The checks tell if those moved a mark."""
        self.proposed = self.stage.on_disk if self.server.get(CHANGES) else None
        if self.proposed:
            self.stage.say('a proposal waits')
        else:
            self.term.files = self.stage.on_disk
