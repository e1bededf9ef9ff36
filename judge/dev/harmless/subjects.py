"""Right programs, and the problems that they solve."""

from dataclasses import dataclass, field

EXTENSIONS = {'c': '.c', 'cpp': '.cpp', 'java': '.java', 'python3': '.py'}


@dataclass
class Subject:
    problem: str
    language: str
    # The source that has main, or that the teacher's code calls, comes first.
    files: dict[str, str]
    # Whether the teacher's code starts the program.
    is_called: bool
    # An expression with which a student might try it out; may be empty.
    call: str = ''
    # Whether its own Makefile names its files.
    is_project: bool = False


@dataclass
class Bank:
    # The files of each problem, by its id.
    problems: dict[str, dict[str, str]] = field(default_factory=dict)
    subjects: list[Subject] = field(default_factory=list)


# In C and C++, an empty line parts the includes and each definition, so that each can be moved.
C = '''#include <stdio.h>

int steps = 0;

int larger(int a, int b) { steps++; return a > b ? a : b; }

int smaller(int a, int b) { steps++; return a < b ? a : b; }

int spread(int a, int b) { return larger(a, b) - smaller(a, b) + steps; }
'''
CPP = '''#include <cstdio>

struct Pair { int a, b; int larger() const; int smaller() const; };

int steps = 0;

int Pair::larger() const { steps++; return a > b ? a : b; }

int Pair::smaller() const { steps++; return a < b ? a : b; }

int spread(int a, int b) { Pair p{a, b}; int d = p.larger() - p.smaller(); return d + steps; }
'''
C_MAIN = '\nint main(void) { int a, b; scanf("%d %d", &a, &b); printf("%d\\n", spread(a, b)); return 0; }\n'
JAVA = '''public class Spread {
    static int of(int a, int b) { return new Larger().pick(a, b) - new Smaller().pick(a, b) + 2; }
}

interface Picker { int pick(int a, int b); }

class Larger implements Picker {
    public int pick(int a, int b) { return Math.max(a, b); }
}

class Smaller implements Picker {
    public int pick(int a, int b) { return Math.min(a, b); }
}
'''
JAVA_MAIN = '''class Main {
    public static void main(String[] arguments) {
        java.util.Scanner in = new java.util.Scanner(System.in);
        System.out.println(Spread.of(in.nextInt(), in.nextInt()));
    }
}
'''
PYTHON = '''def larger(a, b):
    return a if a > b else b


def smaller(a, b):
    return a if a < b else b


def spread(a, b):
    return larger(a, b) - smaller(a, b) + 2
'''
PYTHON_MAIN = '\n\nprint(spread(*map(int, input().split())))\n'
CALLS = {'c': 'printf("%d", spread(1, 9));', 'cpp': 'cout << spread(1, 9);', 'python3': 'print(spread(1, 9))',
         'java': 'System.out.println(Spread.of(1, 9));'}
PYTEST = 'from solution import spread\n\n\ndef test_it():\n    assert spread(1, 9) == 10\n'
JUNIT = '''public class SpreadTest {
    @org.junit.Test public void spreads() { org.junit.Assert.assertEquals(10, Spread.of(1, 9)); }
}
'''


def own_bank() -> Bank:
    """One task, set as a program, a function in several ways, unit tests in each framework and a project."""
    settings = {'problem.yaml': 'title: Spread\ntime_limit: 20s\n', 'reference.py': PYTHON}
    cases = {'cases/1.in': '19 230\n', 'cases/2.in': '7 -40\n'}
    declared = '#include <stdio.h>\nint spread(int a, int b);\n' + C_MAIN
    bank = Bank({
        'program': settings | cases | {'reference.py': PYTHON + PYTHON_MAIN},
        'linked': settings | cases | {
            'grader/main.c': declared, 'grader/main.cpp': declared, 'grader/Main.java': 'public ' + JAVA_MAIN,
            'grader/main.py': 'from solution import spread' + PYTHON_MAIN},
        'included': settings | cases | {
            'grader/grader.c': '#include "solution.c"\n' + C_MAIN,
            'grader/grader.cpp': '#include "solution.cpp"\n' + C_MAIN,
            'grader/grader.py': 'import solution as s' + PYTHON_MAIN.replace('spread', 's.spread')},
        'units': settings | {
            'unit_tests/checks.py': 'import unittest\nimport solution\nclass Spread(unittest.TestCase):\n'
                                    '    def test_it(self): self.assertEqual(solution.spread(1, 9), 10)\n',
            'unit_tests/checks.cpp': '#include "solution.cpp"\n'
                                     'TEST(Spread, test_it) { EXPECT_EQ(spread(1, 9), 10); }\n'}})
    functions = {'c': C, 'cpp': CPP, 'java': JAVA, 'python3': PYTHON}
    mains = {'c': C_MAIN, 'cpp': C_MAIN, 'java': '\n' + JAVA_MAIN, 'python3': PYTHON_MAIN}
    for problem, files in bank.problems.items():
        for language, extension in EXTENSIONS.items():
            is_called = problem != 'program'
            if is_called and not any(name.endswith(extension) and '/' in name for name in files):
                continue
            text = functions[language] + ('' if is_called else mains[language])
            name, call = ('Spread', 'Spread.of(3, 8)') if language == 'java' else ('work', 'spread(3, 8)')
            bank.subjects.append(Subject(problem, language, {name + extension: text}, is_called, call))
    add_second_course(bank)
    return bank


def add_second_course(bank: Bank) -> None:
    def add(problem: str, language: str, keys: str, files: dict[str, str]) -> None:
        model = next(each for each in bank.subjects if (each.problem, each.language) == ('linked', language))
        reference = {'reference' + EXTENSIONS[language]: next(iter(model.files.values()))}
        settings = {'problem.yaml': f'title: Spread\ntime_limit: 20s\nlanguages: [{language}]\n{keys}'}
        bank.problems[problem] = settings | reference | files
        bank.subjects.append(Subject(problem, language, model.files, True, model.call))

    for language, call in CALLS.items():
        add(f'calls-{language}', language, f'calls:\n  - {call}\n', {})
    add('pytest', 'python3', '', {'unit_tests/test_spread.py': PYTEST})
    add('junit', 'java', '', {'unit_tests/SpreadTest.java': JUNIT})
    program = {'work.c': C + C_MAIN, 'Makefile': 'work: $(wildcard *.c)\n\t$(CC) -o work $^\n'}
    bank.problems['made'] = {
        'problem.yaml': 'title: Spread\ntime_limit: 20s\nlanguages: [c]\nbuild: make work\nprogram: work\n',
        'cases/1.in': '19 230\n'} | {f'reference/{name}': text for name, text in program.items()}
    bank.subjects.append(Subject('made', 'c', program, False, is_project=True))
