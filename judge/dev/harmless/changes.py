"""What students do to a program without changing what it means."""

import ast
import builtins
import re
from collections.abc import Callable
from pathlib import PurePosixPath
from random import Random

from subjects import EXTENSIONS, Subject

PYCHARM = ("def print_hi(name):\n    print(f'Hi, {name}')\n\n\n"
           "if __name__ == '__main__':\n    print_hi('PyCharm')\n")
LEFTOVERS = {
    'c': [{'Makefile': 'all:\n\tcc *.c\n', 'a.out': '\x7fELF\0'}, {'scratch.c': 'int unfinished( {\n'},
          {'cmake-build-debug/CMakeFiles/id.c': 'int main() {}\n', 'CMakeLists.txt': 'project(a)\n'},
          {'hello.c': '#include <stdio.h>\nint main(void) { puts("hello"); return 0; }\n'},
          {'Project1.dev': '[Project]\n', 'Project1.exe': 'MZ\0', 'Project1_private.h': '#define VER 1\n'},
          {'later.c': 'int missing(void);\nint later(void) { return missing(); }\n'}, {'Untitled1.c': ''}],
    'java': [{'.idea/misc.xml': '<project/>', 'hw.iml': '<module/>', 'out/Old.class': '\0'},
             {'Scratch.java': 'class Scratch { int unfinished( }\n'}, {'module-info.java': 'module hw {}\n'},
             {'test/FirstTest.java': 'import org.junit.Test;\npublic class FirstTest { @Test int a; }\n'},
             {'Hello.java': 'public class Hello { public static void main(String[] a) { '
                            'System.out.println("hello"); } }\n'}],
    'python3': [{'main.py': PYCHARM, '.idea/misc.xml': '<project/>'}, {'scratch.py': 'def unfinished(:\n'},
                {'venv/lib/site.py': 'raise SystemExit\n', '__pycache__/work.cpython-311.pyc': '\0'},
                {'test_work.py': 'import pytest\n\n\ndef test_nothing():\n    assert True\n'},
                {'__init__.py': ''}, {'hello.py': 'print("hello")\n'}]}
LEFTOVERS['cpp'] = [{re.sub(r'\.c$', '.cpp', name): text for name, text in each.items()}
                    for each in LEFTOVERS['c']]


class HandIn:
    """A subject's files, as they are being changed."""

    def __init__(self, subject: Subject, random: Random) -> None:
        self.subject, self.random, self.language = subject, random, subject.language
        self.files = dict(subject.files)
        self.start = next(iter(self.files))
        self.others: dict[str, bytes] = {}
        self.encoding = 'utf-8'
        self.newline = '\n'
        self.changes: list[str] = []

    def move(self, old: str, new: str) -> None:
        self.files[new] = self.files.pop(old)
        self.start = new if self.start == old else self.start

    def saved(self) -> dict[str, bytes]:
        return self.others | {name: text.replace('\n', self.newline).encode(self.encoding)
                              for name, text in self.files.items()}


def split_c(work: HandIn) -> None:
    if len(work.files) > 1:
        return
    includes, *parts = work.files[work.start].strip().split('\n\n')
    header = work.random.choice(['common.h', 'Common.h', 'include/common.h'])
    declarations = [work.random.choice(['#pragma once', '']), includes]
    include = '#include "common.h"\n'
    work.files[work.start] = include
    for part in parts:
        head = part.partition(' {')[0]
        if part.startswith('struct'):
            declarations += ['#ifndef PAIR_H\n#define PAIR_H', part, '#endif']
            continue
        if '(' not in head:
            declarations.append('extern ' + part.partition(' =')[0] + ';')
        elif '::' not in head and 'main' not in head:
            declarations.append(head + ';')
        name = work.random.choice(['globals', 'lib/util', 'stack']) + EXTENSIONS[work.language]
        name = work.start if part is parts[-1] else name
        work.files[name] = work.files.get(name, include) + part + '\n'
    work.files[header] = '\n'.join(declarations) + '\n'


def split_java(work: HandIn) -> None:
    if len(work.files) > 1 or not work.subject.call:
        return
    for part in work.files.pop(work.start).split('\n\n'):
        name = re.findall(r'(?:class|interface) (\w+)', part)[0]
        work.files[f'{name}.java'] = 'public ' + part.removeprefix('public ') + '\n'


def split_python(work: HandIn) -> None:
    """Moves out the functions that need nothing else of the module's."""
    text = work.files[work.start]
    tree = ast.parse(text)
    lines = text.splitlines(keepends=True)
    module = work.random.choice(['helpers', 'pieces', 'lib.tools'])
    bound = [name for node in tree.body for name in names_bound(node)]
    for node in tree.body:
        if not isinstance(node, ast.FunctionDef) or node.decorator_list or bound.count(node.name) > 1:
            continue
        used = {each.id for each in ast.walk(node) if isinstance(each, ast.Name)} - {node.name}
        if used & set(bound) or node.name in vars(builtins) or '*' in bound or '__future__' in text:
            continue
        span = range(node.lineno - 1, node.end_lineno or node.lineno)
        path = module.replace('.', '/') + '.py'
        work.files[path] = work.files.get(path, '') + ''.join(lines[at] for at in span) + '\n\n'
        for at in span:
            lines[at] = f'from {module} import {node.name}\n' if at == span.start else ''
    work.files[work.start] = ''.join(lines)


def names_bound(node: ast.stmt) -> list[str]:
    if isinstance(node, (ast.FunctionDef, ast.ClassDef)):
        return [node.name]
    return [each.id if isinstance(each, ast.Name) else (each.asname or each.name).partition('.')[0]
            for each in ast.walk(node) if isinstance(each, (ast.Name, ast.alias))]


def split(work: HandIn) -> None:
    {'java': split_java, 'python3': split_python}.get(work.language, split_c)(work)


def rename(work: HandIn) -> None:
    if work.language != 'java':
        stem = work.random.choice(['main', 'solution', 'Solution', 'hw3', '作业', 'my answer', 'test', 'a.b'])
        if work.subject.is_project:
            stem = stem.replace(' ', '_')  # make would take it for two names, on the student's machine too.
        work.move(work.start, stem + EXTENSIONS[work.language])
    elif not work.subject.is_called:
        name = work.random.choice(['Runner', 'App', 'Zed'])
        work.files = {path.replace('Main', name): text.replace('Main', name)
                      for path, text in work.files.items()}


def demo_python(work: HandIn) -> None:
    call = work.subject.call or 'len("demo")'
    scripts = [f'if __name__ == "__main__":\n    print({call})\n', f'print({call})\n',
               f'n = int(input("Number: "))\nprint(n, {call})\n',
               f'import sys\nsys.stdout.write(str({call}))\n',
               f'class Demo:\n    def show(self):\n        print({call})\n\n\nDemo().show()\n',
               f'def demo():\n    print({call})\n    input("Press Enter")\n\n\ndemo()\nexit()\n',
               f"'''\nprint({call})'''\nfor turn in range(2):\n    print(turn)\n"]
    helpers = [name for name in work.files if name != work.start]
    module = PurePosixPath(work.start).stem
    if module.isidentifier() and work.random.random() < 0.3:
        work.files['demo.py'] = f'from {module} import *\nprint("Trying it:", {call})\n'
    elif work.subject.is_called:
        work.files[work.start] += '\n\n' + work.random.choice(scripts)
    for name in helpers:
        work.files[name] += '\nif __name__ == "__main__":\n    print("self-test")\n'


def demo_java(work: HandIn) -> None:
    main = ('    public static void main(String[] a) { System.out.println("Trying it: " + '
            f'{work.subject.call or 0}); }}\n')
    way = work.random.randrange(3)
    if way == 0 and work.subject.call:
        work.files = {name: re.sub(r'(class (Larger|Spread)\b.*\n)', rf'\1{main}', text)
                      for name, text in work.files.items()}
    else:
        name = 'Main' if way == 1 and work.subject.is_called else 'Demo'
        work.files[f'{name}.java'] = f'public class {name} {{\n{main}}}\n'


def demo_c(work: HandIn) -> None:
    if not work.subject.is_called:
        return
    body = f'printf("Trying it: %d }}\\n", {work.subject.call or 0}); return 0;'
    main = '#include <stdio.h>\n' + work.random.choice([
        f'int main(void) {{ {body} }}\n', f'int\nmain (int argc, char **argv)\n{{\n{body}\n}}\n',
        f'#ifdef WIDE\nint main(int argc, char **argv) {{\n#else\nint main() {{\n#endif\n{body}\n}}\n'])
    name = work.random.choice(['main', 'demo']) + EXTENSIONS[work.language]
    headers = [PurePosixPath(each).name for each in work.files if each.endswith('.h')]
    if headers and name not in work.files:
        work.files[name] = f'#include "{headers[0]}"\n{main}'
    else:
        work.files[work.start] += '\n' + main


def demo(work: HandIn) -> None:
    {'java': demo_java, 'python3': demo_python}.get(work.language, demo_c)(work)


def package(work: HandIn) -> None:
    if work.language == 'java':
        name = work.random.choice(['hw3', 'cn.example.cs101'])
        folder = work.random.choice(['', name.replace('.', '/') + '/'])
        work.files = {folder + path: f'package {name};\n\n{text}' for path, text in work.files.items()}
        work.start = next(iter(work.files))


def documentation(work: HandIn) -> None:
    """It looks like code, and its brackets and quotes do not match."""
    note = '1) call main() { "and\nprint(input()\nimport sorted; it\'s :-('
    for name, text in work.files.items():
        if name.endswith('Makefile'):
            continue
        if work.language != 'python3':
            work.files[name] = f'/* {note}\n#include "gone.h" */\n// int main() {{\n{text}'
        elif '__future__' not in text:
            quotes = work.random.choice(["'''", '"""'])
            work.files[name] = f'{quotes}{note}\n{quotes}\n{text}\n{quotes}{note}{quotes}\n'


def leftovers(work: HandIn) -> None:
    for name, text in work.random.choice(LEFTOVERS[work.language]).items():
        if name not in work.files:
            work.others[name] = text.encode()


def spare_copy(work: HandIn) -> None:
    path = PurePosixPath(work.random.choice(sorted(work.files)))
    copy = work.random.choice([path.with_stem(path.stem + ' - 副本'), path.parent / 'backup' / path.name])
    work.files[str(copy)] = work.files[str(path)]


def report(work: HandIn) -> None:
    name, size = work.random.choice([('report.pdf', 1_500_000), ('实验报告.docx', 20_000), ('a/run.png', 900)])
    work.others[name] = work.random.randbytes(size)
    work.others['README.md'] = b'Run `main()`.\n'


def folders(work: HandIn) -> None:
    sources = work.random.choice(['src/', 'hw3/', '第三周/code/', 'project/src/main/'])
    for name in list(work.files):
        work.move(name, sources + name)


def encoding(work: HandIn) -> None:
    for name, text in work.files.items():
        opening = '#' if work.language == 'python3' or name.endswith('Makefile') else '//'
        work.files[name] = f'{opening} 这个程序计算两个数的差，作者是一名学生\n{text}'
    work.newline = work.random.choice(['\n', '\r\n'])
    work.encoding = work.random.choice(['gb18030', 'utf-8-sig', 'utf-16'])


# In the order in which they are made.
CHANGES: list[Callable[[HandIn], None]] = [split, rename, demo, package, documentation, spare_copy, folders,
                                           leftovers, report, encoding]


def changed(subject: Subject, random: Random) -> HandIn:
    """With at least one change that shows."""
    work = HandIn(subject, random)
    for change in CHANGES:
        # A Makefile that takes every source would build a spare copy too.
        if subject.is_project and change in (spare_copy, leftovers):
            continue
        before = work.saved()
        if random.random() < (0.6 if change in (split, demo) else 0.35):
            change(work)
        if work.saved() != before:
            work.changes.append(change.__name__)
    return work if work.changes else changed(subject, random)
