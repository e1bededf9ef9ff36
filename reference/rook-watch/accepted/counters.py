"""Counts the rooks on each line, and the lines that have none."""
import sys

n, moves = map(int, input().split())
rooks: set[int] = set()
rows: dict[int, int] = {}
columns: dict[int, int] = {}
answers = []
for line in sys.stdin:
    row, column = map(int, line.split())
    square = row * n + column
    if square in rooks:
        rooks.remove(square)
        for counts, key in ((rows, row), (columns, column)):
            counts[key] -= 1
            if counts[key] == 0:
                del counts[key]
    else:
        rooks.add(square)
        rows[row] = rows.get(row, 0) + 1
        columns[column] = columns.get(column, 0) + 1
    answers.append((n - len(rows)) * (n - len(columns)))
print("\n".join(map(str, answers)))
