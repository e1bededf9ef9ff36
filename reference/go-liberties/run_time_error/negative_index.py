"""Python lets index -1 wrap around, but not index n."""
import sys

numbers = map(int, sys.stdin.read().split())
for n in numbers:
    board = [[next(numbers) for _ in range(n)] for _ in range(n)]
    todo = [(next(numbers) - 1, next(numbers) - 1)]
    seen, liberties = set(todo), 0
    for x, y in todo:
        for a, b in {(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)} - seen:
            seen.add((a, b))
            liberties += board[a][b] == 0
            if board[a][b] == 1:
                todo.append((a, b))
    print(liberties)
