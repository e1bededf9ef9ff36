"""Takes NW for N, and so searches for the row and the column in turn."""
for _ in range(int(input())):
    n = int(input())
    row = column = step = 512
    while True:
        print(min(row, n), min(column, n), flush=True)
        reply = input()
        if reply == "HIT":
            break
        step //= 2
        reply = reply[0]
        row += step * (("S" in reply) - ("N" in reply))
        column += step * (("E" in reply) - ("W" in reply))
