"""Writes the model's files and programs as a teacher and students would."""

import time
from pathlib import Path

from model import (CONTEST, CONTEST_HOURS, CONTEST_PROBLEM, QUESTIONS, SHARES, STUDENTS, Assignment, Files,
                   Program, Tests)

# 2031-03-03 00:00 UTC, the model's hour 0.
EPOCH = 1_930_262_400
PASSWORD = 'secret'


def date(hour: int) -> str:
    return time.strftime('%Y-%m-%d %H:%M', time.gmtime(EPOCH + 3600 * hour))


def source(program: Program) -> str:
    if program.outputs is None:
        return f'int main(void) {{ typo{program.style} }}\n'
    first, second = program.outputs
    return (f'int getchar(void), putchar(int);\nint main(void) {{\n  int style{program.style} = getchar();\n'
            f"  putchar(style{program.style} == 'a' ? '{first}' : '{second}');\n  return 0;\n}}\n")


def assignment_file(name: str, assignment: Assignment) -> str:
    own = [f'rubric: [{{name: style, points: {assignment.rubric}}}]' if assignment.rubric else 'rubric: []']
    if assignment.max_attempts:
        own.append(f'max_attempts: {assignment.max_attempts}')
    overridden = ['rubric: [{name: tests, points: 7}]'] + ['max_attempts: 1'] * bool(assignment.max_attempts)
    keys = ', '.join([f'points: {assignment.points}'] + own * assignment.is_by_problem)
    problems = ', '.join(f'{{problem: {each}, {keys}}}' for each in assignment.problems)
    if assignment.questions:
        problems += f', {{problem: {QUESTIONS}-{name}, points: {assignment.questions}}}'
    extensions = ', '.join(f'{student}: {date(due)}' for student, due in assignment.extensions.items())
    lines = [f'problems: [{problems}]', 'languages: [c]', 'hints: none', f'attempt: {assignment.attempt}',
             f'deadline: {date(assignment.deadline)}', f'extensions: {{{extensions}}}',
             f'late_penalty: {assignment.penalty}%' + ' per day' * assignment.is_daily]
    return '\n'.join(lines + (overridden if assignment.is_by_problem else own)) + '\n'


def questions_file(key: tuple[int, int]) -> str:
    choices = [f'- {{id: {name}, text: Pick, choices: [0, 1], answer: {right}, points: {share}}}\n'
               for name, right, share in zip('ab', key, SHARES)]
    return ''.join(choices) + '- {id: note, text: Say, accept: [x], points: 0}\n'


class Workspace:
    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def write(self, name: str, text: str) -> None:
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        if not path.exists() or path.read_text() != text:
            path.write_text(text)

    def write_problem(self, name: str, tests: Tests) -> None:
        groups = ', '.join(f'{{name: {each}, points: {100 * share:g}}}' for each, share in zip('ab', SHARES))
        self.write(f'problems/{name}/problem.yaml', f'groups: [{groups}]\n')
        for group, answer in zip('ab', tests or (0, 0)):
            self.write(f'problems/{name}/cases/{group}/1.in', f'{group}\n')
            self.write(f'problems/{name}/cases/{group}/1.ans', f'{answer}\n')
        if tests is None:
            self.write(f'problems/{name}/checker.c', 'int main(void) { return 99; }\n')
        else:
            (self.folder / f'problems/{name}/checker.c').unlink(missing_ok=True)

    def write_course(self, files: Files, has_contest: bool) -> None:
        for name, tests in files.tests.items():
            self.write_problem(name, tests)
        activities = [f'{{id: {CONTEST}, contest: {CONTEST}.yaml}}'] * has_contest
        for name, each in files.assignments.items():
            self.write(f'{name}.yaml', assignment_file(name, each))
            self.write(f'problems/{QUESTIONS}-{name}/questions.yaml', questions_file(files.key))
            deadlines = ', '.join(f'of-{who}: {date(due)}' for who, due in each.section_deadlines.items())
            activities.append(f'{{id: {name}, assignment: {name}.yaml, opens: {date(each.opens)},'
                              f' groups: {each.is_for_teams}, deadlines: {{{deadlines}}},'
                              f' closes: {date(each.closes)}, weight: {each.weight}, exam: {each.is_exam}}}')
        self.write('course.yaml', f'id: model\naccounts: ../accounts.csv\ntimezone: UTC\nlocale: en\n'
                                  f'submissions_per_minute: 10000\nlate_days: {files.late_days}\n'
                                  f'activities: [{", ".join(activities)}]\n')

    def write_contest(self, scoring: str) -> None:
        self.write(f'{CONTEST}.yaml', f'duration: {CONTEST_HOURS}h\nscoring: {scoring}\nlanguages: [c]\n'
                                      f'problems: [{CONTEST_PROBLEM}]\npublic_scoreboard: true\n')

    def write_accounts(self) -> None:
        """Beside the folder, for its copies to share, since judge checks every password of a new file."""
        self.write('../accounts.csv', f'username,role,password,section,group\nteacher,teacher,{PASSWORD},,\n'
                   + ''.join(f'{student},student,{PASSWORD},of-{student},pair\n' for student in STUDENTS))
