"""Starts in the middle of the largest sea, and moves half as far each time."""

for _ in range(int(input())):
    n = int(input())
    row = column = step = 512
    while True:
        print(min(row, n), min(column, n), flush=True)
        reply = input()
        if reply == "HIT":
            break
        step //= 2
        row += step * (("S" in reply) - ("N" in reply))
        column += step * (("E" in reply) - ("W" in reply))
