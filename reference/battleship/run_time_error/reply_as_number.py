"""Expects a number where the reply is a word."""
for _ in range(int(input())):
    n = int(input())
    row = column = step = 512
    while True:
        print(min(row, n), min(column, n), flush=True)
        reply = int(input())
        if reply == "HIT":
            break
        step //= 2
        row += step * (("S" in reply) - ("N" in reply))
        column += step * (("E" in reply) - ("W" in reply))
