"""Compares where judge cuts each source beneath a folder into tokens with where its language's lexer does.

Those are Python's tokenize, Clang's raw lexer and javac's scanner. A source that is not UTF-8, or in which
that lexer finds an error, is counted and left out. From 3.12 on, Python cuts an f-string into pieces, which
judge does not, so they are joined.
"""

import argparse
import io
import itertools
import re
import subprocess
import sys
import tokenize
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

BATCH = 500
MOST_SHOWN = 10

# The bytes at which each token starts and ends; None if the lexer refuses the source.
Cuts = list[tuple[int, int]] | None


def pairs_in(line: str) -> list[tuple[int, int]]:
    numbers = list(map(int, line.split()))
    return list(zip(numbers[::2], numbers[1::2]))


def lines_from(command: list[str], files: list[Path]) -> list[str]:
    return subprocess.run([*command, *files], check=True, capture_output=True, text=True).stdout.splitlines()


def python_cuts(file: Path) -> Cuts:
    text = file.read_bytes().decode()
    lines = list(io.StringIO(text, newline='\n'))
    starts = [0, *itertools.accumulate(len(line.encode()) for line in lines)]
    edges = []
    depth = 0
    try:
        for token in tokenize.generate_tokens(io.StringIO(text, newline='\n').readline):
            kind = tokenize.tok_name[token.type]
            if kind == 'ERRORTOKEN':
                return None
            if kind == 'COMMENT' or not (depth or token.string.strip()):
                continue
            before, depth = depth, depth + (kind == 'FSTRING_START') - (kind == 'FSTRING_END')
            edges += [edge for edge, inside in ((token.start, before), (token.end, depth)) if not inside]
    except (tokenize.TokenError, SyntaxError):
        return None
    offsets = [starts[row - 1] + len(lines[row - 1][:column].encode()) for row, column in edges]
    return list(zip(offsets[::2], offsets[1::2]))


def by_python(files: list[Path]) -> Iterator[Cuts]:
    return map(python_cuts, files)


def clang_cuts(source: bytes, tokens: list[tuple[bytes, int, int]]) -> Cuts:
    """Clang gives only where each starts, but white space and comments are among them."""
    lines = [0, *(match.end() for match in re.finditer(rb'\r\n|\r|\n', source))]
    starts = [lines[row - 1] + column - 1 for _, row, column in tokens]
    cuts = []
    for (kind, _, _), start, end in zip(tokens, starts, [*starts[1:], len(source)]):
        text = re.sub(rb'^(\\\r?\n|\s)+', b'', source[start:end])
        # The raw lexer lets a wrong number pass. judge ends it before the stray sign, so as to name that.
        if (kind == b'unknown' and text) or (kind == b'numeric_constant' and not text.isascii()):
            return None
        if kind != b'comment' and text:
            cuts.append((end - len(text), end))
    return cuts


def by_clang(language: str, standard: str, files: list[Path]) -> Iterator[Cuts]:
    command = ['clang-19', '-cc1', '-dump-raw-tokens', '-w', '-x', language, f'-std={standard}']
    dump = subprocess.run([*command, *files], check=True, capture_output=True).stderr
    tokens: dict[Path, list[tuple[bytes, int, int]]] = {file: [] for file in files}
    for kind, name, row, column in re.findall(rb"(\w+) '.*?\tLoc=<([^\n]+):(\d+):(\d+)>\n", dump, re.DOTALL):
        tokens[Path(name.decode())].append((kind, int(row), int(column)))
    return (clang_cuts(file.read_bytes(), tokens[file]) for file in files)


def by_javac(files: list[Path]) -> Iterator[Cuts]:
    exports = [f'--add-exports=jdk.compiler/com.sun.tools.javac.{package}=ALL-UNNAMED'
               for package in ('file', 'parser', 'util')]
    lines = lines_from(['java', *exports, str(Path(__file__).with_name('JavacTokens.java'))], files)
    for file, line in zip(files, lines, strict=True):
        offsets = [0]
        for size in map(len, map(str.encode, file.read_bytes().decode())):
            offsets += [offsets[-1] + size] * (2 if size == 4 else 1)
        yield None if line == 'refused' else [(offsets[start], offsets[end]) for start, end in pairs_in(line)]


LEXERS: dict[str, Callable[[list[Path]], Iterator[Cuts]]] = {
    '.c': partial(by_clang, 'c', 'gnu23'),
    '.cpp': partial(by_clang, 'c++', 'gnu++20'),
    '.h': partial(by_clang, 'c++', 'gnu++20'),
    '.java': by_javac,
    '.py': by_python,
}


def is_utf8(file: Path) -> bool:
    return file.read_bytes().decode(errors='replace').encode() == file.read_bytes()


def first_difference(file: Path, ours: list[tuple[int, int]], theirs: list[tuple[int, int]]) -> str:
    source = file.read_bytes()
    one, other = next((one, other) for one, other in itertools.zip_longest(ours, theirs, fillvalue=(0, 0))
                      if one != other)
    return f'{file}: byte {other[0]}: {source[slice(*one)][:60]!r} should be {source[slice(*other)][:60]!r}'


def compare(program: str, found: list[Path], extension: str) -> bool:
    files = list(filter(is_utf8, found))
    compared = tokens = 0
    differences = []
    for batch in (files[start:start + BATCH] for start in range(0, len(files), BATCH)):
        lines = lines_from([program], batch)
        for file, line, theirs in zip(batch, lines, LEXERS[extension](batch), strict=True):
            if theirs is None:
                continue
            compared += 1
            tokens += len(theirs)
            if pairs_in(line) != theirs:
                differences.append(first_difference(file, pairs_in(line), theirs))
    print(f'{extension}: {len(differences)} of {compared} files differ ({tokens} tokens); '
          f'{len(found) - compared} left out', *differences[:MOST_SHOWN], sep='\n  ')
    return compared > 0 and not differences


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument('program', help='judge-tokens')
    parser.add_argument('folder', type=Path)
    parser.add_argument('--extensions', nargs='+', choices=list(LEXERS), default=list(LEXERS))
    arguments = parser.parse_args()
    found = {extension: sorted(filter(Path.is_file, arguments.folder.rglob(f'*{extension}')))
             for extension in arguments.extensions}
    results = [compare(arguments.program, files, extension) for extension, files in found.items() if files]
    sys.exit(0 if results and all(results) else 1)


main()
