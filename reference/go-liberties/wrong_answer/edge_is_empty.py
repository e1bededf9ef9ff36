"""Takes a point off the board for an empty one."""
import sys


def around(points: set[complex]) -> set[complex]:
    return {point + step for point in points for step in (1, -1, 1j, -1j)}


numbers = map(int, sys.stdin.read().split())
for n in numbers:
    sides = range(1, n + 1)
    board = {complex(x, y): next(numbers) for x in sides for y in sides}
    ring = {complex(next(numbers), next(numbers))}
    group = set(ring)
    while ring:
        ring = {point for point in around(ring) - group if board.get(point) == 1}
        group |= ring
    print(sum(board.get(point, 0) == 0 for point in around(group) - group))
