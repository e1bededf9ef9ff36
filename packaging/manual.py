"""Writes the man page from the program's own help, so that they cannot differ.

Usage: manual.py JUDGE FILE.gz
"""

import gzip
import re
import subprocess
import sys
from pathlib import Path

ENDING = """.SH EXIT STATUS
0 if done or accepted; 1 if rejected, or a check failed; 2 for bad usage or input; 3 if the judge failed.
.SH FILES
.TP
.I $XDG_CACHE_HOME/judge
Compiled programs, and all else that can be made again.
.TP
.I /usr/share/doc/judge
The manual, with a quick start in Chinese, and example systemd units.
"""


def ask(*arguments: str) -> str:
    return subprocess.run([sys.argv[1], *arguments], check=True, capture_output=True, text=True).stdout


def escaped(text: str) -> str:
    return '\\&' + text.replace('\\', '\\e').replace('-', '\\-')


def entries(help_text: str) -> list[tuple[str, str]]:
    """The indented terms, each with its description, which a long term pushes to the next line."""
    return re.findall(r'^  (\S.*?)(?:  +|\n +)(\S.*)$', help_text, re.MULTILINE)


def main() -> None:
    page = [f'.TH JUDGE 1 "" "{ask("--version").strip()}"', '.SH NAME',
            'judge \\- generate tests, grade programs and host classroom contests',
            '.SH SYNOPSIS', '.B judge', '.I COMMAND', '[options]', '.SH COMMANDS']
    for command, summary in entries(ask('--help')):
        if command.startswith('-'):
            continue
        help_text = ask(command, '--help')
        page += ['.SS', escaped(re.findall('Usage: (.*)', help_text)[0]), escaped(summary + '.')]
        for term, meaning in entries(help_text):
            if '--help' not in term:
                page += ['.TP', '.B', escaped(term.replace(' REQUIRED', '')), escaped(meaning)]
    Path(sys.argv[2]).write_bytes(gzip.compress('\n'.join([*page, ENDING]).encode(), mtime=0))


if __name__ == '__main__':
    main()
