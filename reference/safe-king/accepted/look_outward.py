"""Looks outward from each square for the first piece in each direction."""

board = [input() for _ in range(8)]


def first_piece(row: int, column: int, down: int, right: int) -> str:
    while 0 <= row < 8 and 0 <= column < 8:
        if board[row][column] != ".":
            return board[row][column]
        row, column = row + down, column + right
    return "."


def is_safe(row: int, column: int) -> bool:
    return board[row][column] == "." and all(
        first_piece(row, column, down, right) != ("B" if down and right else "R")
        for down in (-1, 0, 1) for right in (-1, 0, 1) if down or right)


for row in range(8):
    print("".join(str(int(is_safe(row, column))) for column in range(8)))
