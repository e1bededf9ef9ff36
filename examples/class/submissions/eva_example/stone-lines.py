from itertools import groupby


def lanes(board):
    n = len(board)
    yield from board
    yield from zip(*board)
    for picture in board, board[::-1]:
        for shift in range(1 - n, n):
            yield [picture[k][k + shift] for k in range(n) if 0 <= k + shift < n]


boards = int(input())
while boards:
    boards -= 1
    board = [input().rstrip() for line in range(int(input()))]
    long_runs = [stone for lane in lanes(board) for stone, run in groupby(lane) if len(list(run)) > 2]
    print(long_runs.count("B"), long_runs.count("W"))
