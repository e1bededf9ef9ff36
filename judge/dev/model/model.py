"""What a term's marks should be, by the manual's rules, with no thought for speed. It knows nothing of judge.

Times are whole hours. Deadlines fall on the hour and people act at half past, so work that is handed in
during hour 5 is late for a deadline of 5.
"""

import itertools
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

# They are a team, and each is in a section of their own.
STUDENTS = ('ann', 'bob')
CONTEST = 'quiz'
CONTEST_PROBLEM = 'race'
CONTEST_HOURS = 3
# Every problem has two tests, which are worth these shares of it.
SHARES = (0.4, 0.6)
# With an assignment's name after it, a problem of two choices, which are worth those shares too.
QUESTIONS = 'choose'

# The two tests' answers; None if the checker is broken.
Tests = tuple[int, int] | None
Exceptional = Literal['none', 'extension', 'make-up', 'excusal']


@dataclass(frozen=True)
class Program:
    """What it prints for each test; None if it does not compile. `style` only makes its text differ."""
    outputs: tuple[int, int] | None
    style: int = 0

    def earns(self, tests: tuple[int, int]) -> list[float]:
        return [share * (out == answer) for share, out, answer in zip(SHARES, self.outputs or (), tests)]


@dataclass(frozen=True)
class Assignment:
    problems: tuple[str, ...]
    points: int
    rubric: int
    weight: int
    opens: int
    deadline: int
    closes: int
    penalty: int
    is_daily: bool
    attempt: Literal['last', 'best']
    max_attempts: int | None
    extensions: dict[str, int]
    is_exam: bool
    is_for_teams: bool
    # By the section's one student.
    section_deadlines: dict[str, int]
    # Whether each problem states the rubric and the limit, in place of others that the assignment has.
    is_by_problem: bool
    # The points for QUESTIONS; 0 if it has none.
    questions: int


@dataclass(frozen=True)
class Files:
    late_days: int
    assignments: dict[str, Assignment]
    tests: dict[str, Tests]
    key: tuple[int, int]


@dataclass(frozen=True)
class Grant:
    """An exception that is given to one student on the site."""
    kind: Exceptional = 'none'
    opens: int = 0
    due: int = 0


@dataclass(frozen=True)
class HandIn:
    time: int
    program: Program
    was_practice: bool
    # By student.
    grants_then: dict[str, Grant]
    had_je: bool


@dataclass(frozen=True)
class Answers:
    time: int
    picks: tuple[int, int]
    was_in_time: bool
    was_told_marks: bool


@dataclass(frozen=True)
class RubricMark:
    time: int
    program: Program
    share: float


@dataclass(frozen=True)
class Adjustment:
    """With no `problem`, it adds to the assignment's mark."""
    time: int
    kind: Literal['add', 'set']
    problem: str
    points: int


@dataclass
class Work:
    """One student's, for one assignment."""
    grant: Grant = Grant()
    hand_ins: dict[str, list[HandIn]] = field(default_factory=dict)
    answers: list[Answers] = field(default_factory=list)
    # The times of answers whose marks were on show when the teacher changed someone's dates.
    told: list[int] = field(default_factory=list)
    rubric_marks: dict[str, list[RubricMark]] = field(default_factory=dict)
    adjustments: list[Adjustment] = field(default_factory=list)

    @property
    def start(self) -> int:
        """A make-up starts afresh."""
        return self.grant.opens if self.grant.kind == 'make-up' else -1000


@dataclass(frozen=True)
class Mark:
    """While it is pending, `points` are the most that it could become."""
    points: float
    is_pending: bool = False
    out_of: float = 100


class Dates(NamedTuple):
    opens: int
    due: int
    closes: int


@dataclass
class Contest:
    """Its time passes only while the server is off."""
    scoring: Literal['icpc', 'ioi', 'oi']
    has_started: bool = False
    is_paused: bool = False
    is_withheld: bool = False
    common_left: int = CONTEST_HOURS
    extra_given: dict[str, int] = field(default_factory=lambda: dict.fromkeys(STUDENTS, 0))
    extra_left: dict[str, int] = field(default_factory=lambda: dict.fromkeys(STUDENTS, 0))
    disqualified: set[str] = field(default_factory=set)
    counted: dict[str, list[Program]] = field(default_factory=lambda: {each: [] for each in STUDENTS})
    # Practice too, in the order of their numbers.
    submitted: list[Program] = field(default_factory=list)
    bonus: dict[str, int] = field(default_factory=lambda: dict.fromkeys(STUDENTS, 0))

    def results(self, tests: Tests) -> list[object]:
        earned = [program.earns(tests or (0, 0)) for program in self.submitted]
        return [bool(each) and all(each) if self.scoring == 'icpc' else each for each in earned]

    def left(self, student: str) -> int:
        return self.common_left + self.extra_left[student]

    @property
    def is_under_way(self) -> bool:
        return self.has_started and any(map(self.left, STUDENTS))

    @property
    def hides_results(self) -> bool:
        return self.scoring == 'oi' and (self.is_under_way or self.is_withheld)

    def counts_for(self, student: str) -> bool:
        is_running = self.has_started and not self.is_paused and self.left(student) > 0
        return is_running and student not in self.disqualified

    def cut_power(self, hours: int) -> None:
        if self.is_under_way and not self.is_paused:
            common = max(self.common_left - hours, 0)
            self.extra_left = {each: max(self.left(each) - hours, 0) - common for each in STUDENTS}
            self.common_left = common
            self.is_withheld = not self.is_under_way and any(self.counted.values())

    def extend_for_all(self, hours: int) -> None:
        self.common_left += hours
        self.extra_left, self.is_withheld = dict(self.extra_given), False

    def extend(self, student: str, hours: int) -> None:
        self.extra_given[student] += hours
        self.extra_left[student] += hours
        self.is_withheld = False

    def end(self) -> None:
        self.common_left, self.is_paused = 0, False
        self.extra_given, self.extra_left = dict.fromkeys(STUDENTS, 0), dict.fromkeys(STUDENTS, 0)

    def mark(self, student: str, tests: Tests) -> Mark:
        earned = [program.earns(tests or (0, 0)) or [0, 0] for program in self.counted[student]]
        if not earned or student in self.disqualified:
            return Mark(self.bonus[student])
        share = {'icpc': any(map(all, earned)), 'ioi': sum(map(max, zip(*earned))), 'oi': sum(earned[-1])}
        return Mark(100 * share[self.scoring] + self.bonus[student])


@dataclass
class Term:
    files: Files
    contest: Contest
    now: int = 0
    records: dict[tuple[str, str], Work] = field(default_factory=dict)

    def work(self, student: str, name: str) -> Work:
        return self.records.setdefault((student, name), Work())

    def team(self, student: str, name: str) -> tuple[str, ...]:
        return STUDENTS if self.files.assignments[name].is_for_teams else (student,)

    def grants(self, name: str) -> dict[str, Grant]:
        return {each: self.work(each, name).grant for each in STUDENTS}

    def dates(self, student: str, name: str, grants: dict[str, Grant] | None = None) -> Dates:
        """No extension shortens anything, and a team has the latest of its members' dates."""
        assignment, grants = self.files.assignments[name], grants or self.grants(name)
        if (grant := grants[student]).kind == 'make-up':
            return Dates(grant.opens, grant.due, grant.due)
        due = max(max(assignment.section_deadlines.get(each, assignment.deadline),
                      assignment.extensions.get(each, 0),
                      grants[each].due if grants[each].kind == 'extension' else 0)
                  for each in self.team(student, name))
        return Dates(assignment.opens, due, max(assignment.closes, due))

    def is_open(self, student: str, name: str) -> bool:
        opens, _, closes = self.dates(student, name)
        return opens <= self.now < closes

    def attempts(self, student: str, name: str, problem: str) -> list[HandIn]:
        """Those that are not practice. Practice that later dates take in is held to the limit."""
        assignment, work = self.files.assignments[name], self.work(student, name)
        found: list[HandIn] = []
        for each in work.hand_ins.get(problem, []):
            may_join = not assignment.is_exam and not self.has_used_up(name, problem, found)
            is_in_window = work.start <= each.time < self.dates(student, name).closes
            if is_in_window and (may_join or not each.was_practice):
                found.append(each)
        return found

    def has_used_up(self, name: str, problem: str, attempts: list[HandIn]) -> bool:
        """Neither a CE nor a JE uses an attempt."""
        used = [each for each in attempts if each.program.outputs and not each.had_je]
        limit = self.files.assignments[name].max_attempts
        return limit is not None and len(used) >= limit and self.files.tests[problem] is not None

    def contenders(self, student: str, name: str, problem: str) -> list[tuple[Program, bool]]:
        """Each with whether it came late."""
        def came_late(each: HandIn) -> bool:
            now = self.grants(name)
            grants = [now] if now[student].kind == 'make-up' else [now, each.grants_then]
            return any(each.time >= self.dates(student, name, held).due for held in grants)

        attempts = [(each.program, came_late(each)) for each in self.attempts(student, name, problem)]
        if self.files.assignments[name].attempt == 'best':
            return attempts
        # What comes in time displaces all before it, but a CE never displaces a program that compiles.
        displacing = [index for index, (program, is_late) in enumerate(attempts) if not is_late
                      and (program.outputs or not any(each.outputs for each, _ in attempts[:index]))]
        return attempts[max(displacing, default=0):]

    def problem_mark(self, student: str, name: str, problem: str, days: int) -> Mark:
        assignment, work = self.files.assignments[name], self.work(student, name)
        contenders, tests = self.contenders(student, name, problem), self.files.tests[problem]
        if not contenders:
            return Mark(0)
        rubric = {each.program: each.share for each in work.rubric_marks.get(problem, [])
                  if each.time >= work.start}

        def kept(program: Program) -> float:
            """The share that the late penalty leaves."""
            came = min(each.time for each in self.attempts(student, name, problem) if each.program == program)
            hours = came - self.dates(student, name).due - 24 * days
            periods = 0 if hours < 0 else 1 + assignment.is_daily * (hours // 24)
            return max(100 - periods * assignment.penalty, 0) / 100

        def has_je(program: Program) -> bool:
            return tests is None and program.outputs is not None

        def earned(program: Program) -> float:
            shares = SHARES if has_je(program) else program.earns(tests or (0, 0))
            return round(assignment.points * sum(shares) * kept(program), 6)

        def in_all(program: Program) -> float:
            return round(earned(program) + assignment.rubric * rubric.get(program, 1) * kept(program), 6)

        leader = contenders[0][0]
        for each, is_late in contenders[1:]:
            loses_ties = is_late or (leader.outputs and not each.outputs)
            if earned(each) > earned(leader) or (earned(each) == earned(leader) and not loses_ties):
                leader = each
        marked = [each for each, _ in contenders if assignment.rubric and each in rubric]
        counting = max([leader, *marked], key=in_all)
        is_unread = assignment.rubric > 0 and counting not in rubric
        return Mark(in_all(counting), has_je(leader) or has_je(counting) or is_unread)

    def tells_marks(self, student: str, name: str) -> bool:
        """Those of answers, which wait until it has closed for everyone. Only a make-up takes them back."""
        work = self.work(student, name)
        if any(time >= work.start for time in work.told + [each.time for each in work.answers
                                                           if each.was_told_marks]):
            return True
        return self.has_closed_for_all(student, name)

    def has_closed_for_all(self, student: str, name: str) -> bool:
        assignment = self.files.assignments[name]
        ends = [self.dates(each, name).due for each in STUDENTS
                if each == student or self.work(each, name).grant.kind != 'excusal']
        return self.now >= max(assignment.closes, *assignment.section_deadlines.values(),
                               *assignment.extensions.values(), *ends)

    def answers_mark(self, student: str, name: str) -> Mark:
        """The last in time count. Outside exams, more time takes in late ones unless marks were told."""
        assignment, work = self.files.assignments[name], self.work(student, name)
        counting = [each for each in work.answers if each.time >= work.start and (
            each.was_in_time
            or not (assignment.is_exam or each.was_told_marks) and each.time < self.dates(student, name).due)]
        return Mark(assignment.questions * sum(
            share for each in counting[-1:] for share, pick, right in zip(SHARES, each.picks, self.files.key)
            if pick == right))

    def mark(self, student: str, name: str, days: int) -> Mark:
        assignment, work = self.files.assignments[name], self.work(student, name)
        marks = {each: self.problem_mark(student, name, each, days) for each in assignment.problems}
        marks[QUESTIONS] = self.answers_mark(student, name)
        bonus = 0
        for each in (each for each in work.adjustments if each.time >= work.start):
            if not each.problem:
                bonus += each.points
            elif each.kind == 'set':
                marks[each.problem] = Mark(each.points)
            else:
                old = marks[each.problem]
                marks[each.problem] = Mark(max(old.points + each.points, 0), old.is_pending)
        return Mark(max(sum(each.points for each in marks.values()) + bonus, 0),
                    any(each.is_pending for each in marks.values()),
                    len(assignment.problems) * (assignment.points + assignment.rubric) + assignment.questions)

    def graded(self, student: str) -> list[str]:
        """The assignments that are part of their total."""
        return [name for name in self.files.assignments if self.dates(student, name).opens <= self.now
                and self.work(student, name).grant.kind != 'excusal']

    def row(self, student: str, days: dict[str, int]) -> dict[str, Mark]:
        marks = {name: self.mark(student, name, days[name]) for name in self.graded(student)}
        if self.contest.has_started:
            marks[CONTEST] = self.contest.mark(student, self.files.tests[CONTEST_PROBLEM])
        return marks

    def total(self, row: dict[str, Mark]) -> Mark:
        weights = {name: 1 if name == CONTEST else self.files.assignments[name].weight for name in row}
        shares = sum(weights[name] * mark.points / mark.out_of for name, mark in row.items())
        return Mark(100 * shares / sum(weights.values()), any(mark.is_pending for mark in row.values()))

    def has_late_work(self, student: str, name: str) -> bool:
        return name != CONTEST and any(each.time >= self.dates(student, name).due
                                       for problem in self.files.assignments[name].problems
                                       for each in self.attempts(student, name, problem))

    def ways_to_spend(self, student: str) -> Iterator[dict[str, int]]:
        """Every way of sharing out their late days. The right one gives the best total."""
        names = self.graded(student)
        for days in itertools.product(range(self.files.late_days + 1), repeat=len(names)):
            way = dict(zip(names, days))
            if sum(days) <= self.files.late_days and not any(
                    way[name] and self.files.assignments[name].is_for_teams for name in names):
                yield way
