"""What must hold of the server's gradebook after each step."""

import re
from dataclasses import dataclass
from typing import Any

from model import CONTEST, STUDENTS, Mark, Term
from server import require

TOTAL = "The term's total"
# judge rounds each mark to hundredths.
ROUNDING = 0.03


@dataclass(frozen=True)
class Cell:
    """`score` is None while it is pending."""
    score: float | None
    out_of: float


@dataclass(frozen=True)
class Row:
    """`cells` has the activities that count for the student, and their TOTAL if there are any."""
    cells: dict[str, Cell]
    late_days: dict[str, int]


Gradebook = dict[str, Row]
# By student and activity: the cell before and after. None is a cell that is not there.
Moves = dict[tuple[str, str], tuple[Cell | None, Cell | None]]


def read_gradebook(answer: Any) -> Gradebook:
    book = {}
    for row in answer['students']:
        counted = {name: each for name, each in row['activities'].items() if not each['excused']}
        cells = {name: Cell(None if each['pending'] else each['score'], each['max_score'])
                 for name, each in counted.items()}
        if cells:
            cells[TOTAL] = Cell(None if row['pending'] else row['total'], 100)
        book[row['id']] = Row(cells, {name: each['late_days'] for name, each in counted.items()})
    return book


def agrees(cell: Cell, mark: Mark) -> bool:
    if cell.out_of != mark.out_of or (cell.score is None) != mark.is_pending:
        return False
    return cell.score is None or abs(cell.score - mark.points) < ROUNDING


def require_the_models_marks(student: str, row: Row, term: Term) -> None:
    # Several ways of spending late days may be equally good, so we take the server's and hold it to the best.
    require(row.cells.keys() - {TOTAL, CONTEST} == set(term.graded(student)), f'{student} has {row}')
    wanted = term.row(student, row.late_days)
    rivals = [term.row(student, way) for way in term.ways_to_spend(student)]
    complaint = f'{student} has {row}, and the model has {wanted}'
    require(row.cells.keys() - {TOTAL} == wanted.keys() and wanted in rivals, complaint)
    if not wanted:
        return
    total, best = term.total(wanted), max(term.total(rival).points for rival in rivals)
    require(total.points > best - ROUNDING, f'late days could give a total of {best:.2f}: {complaint}')
    is_unsettled = any(term.total(rival).is_pending for rival in rivals) and term.files.late_days > 0
    for name, mark in wanted.items():
        # While one mark is pending, so may be another that it could take late days from.
        waits = is_unsettled and term.has_late_work(student, name) and row.cells[name].score is None
        require(waits or agrees(row.cells[name], mark), f'{name}: {complaint}')
    is_pending = any(row.cells[name].score is None for name in wanted)
    require(agrees(row.cells[TOTAL], Mark(total.points, is_pending)), f'the total: {complaint}')


def moves_between(before: Gradebook, after: Gradebook) -> Moves:
    moves = {(student, name): (before[student].cells.get(name), after[student].cells.get(name))
             for student in STUDENTS for name in before[student].cells | after[student].cells}
    return {place: sides for place, sides in moves.items() if sides[0] != sides[1]}


def require_only_moved(students: set[str], moves: Moves) -> None:
    strays = {place: sides for place, sides in moves.items() if place[0] not in students}
    require(not strays, f"neither an Apply nor the student's own event moved {strays}")


def require_as_shown(shown: list[list[str]], moves: Moves) -> None:
    """`shown` is the preview's table. It need not list a 0 that comes or goes."""
    def text(cell: Cell | None) -> str:
        if cell is None:
            return '-'
        return 'pending' if cell.score is None else f'{cell.score:g} / {cell.out_of:g}'

    def changes(rows: list[list[str]]) -> list[list[str]]:
        return sorted(row for row in rows
                      if row[2] != row[3] and not all(re.match('-$|0 /', side) for side in row[2:]))

    listed = [[who.split()[-1], name, *(side.split(',')[0] for side in sides)] for who, name, *sides in shown]
    moved = [[*place, *map(text, sides)] for place, sides in moves.items()]
    require(changes(listed) == changes(moved), f'Apply showed {changes(listed)}, and moved {changes(moved)}')
