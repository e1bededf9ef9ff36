"""Misses a second line in the same row, column or diagonal."""
import re
from collections import defaultdict


def all_lanes(board: list[str]) -> str:
    lanes: dict[tuple[str, int], str] = defaultdict(str)
    for row, line in enumerate(board):
        for column, point in enumerate(line):
            lanes["-", row] += point
            lanes["|", column] += point
            lanes["/", row + column] += point
            lanes["\\", row - column] += point
    return "\n".join(lanes.values())


for _ in range(int(input())):
    text = all_lanes([input() for _ in range(int(input()))])
    print(len(re.findall("BBB.*", text)), len(re.findall("WWW.*", text)))
