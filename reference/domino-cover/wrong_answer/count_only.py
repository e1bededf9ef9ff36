"""Prints how many dominoes there are, but not where."""
import sys

Square = tuple[int, int]

sys.setrecursionlimit(5000)
rows, columns = map(int, input().split())
squares = {(r, c) for r in range(1, rows + 1) for c, mark in enumerate(input(), 1) if mark == "."}
partner: dict[Square, Square] = {}


def place(light: Square, tried: set[Square]) -> bool:
    r, c = light
    beside = [dark for dark in ((r + 1, c), (r, c + 1), (r - 1, c), (r, c - 1)) if dark in squares]
    for dark in sorted(beside, key=partner.__contains__):
        if dark not in tried:
            tried.add(dark)
            if dark not in partner or place(partner[dark], tried):
                partner[dark] = light
                return True
    return False


print(sum(place(square, set()) for square in sorted(squares) if sum(square) % 2))
for dark, light in partner.items():
    pass
