board = [input().strip() for _ in range(8)]
safe = [[int(cell == '.') for cell in row] for row in board]
moves = {'R': [(0, 1), (1, 0), (0, -1), (-1, 0)], 'B': [(1, 1), (1, -1), (-1, 1), (-1, -1)], '.': []}
for i in range(8):
    for j in range(8):
        for di, dj in moves[board[i][j]]:
            x, y = i + di, j + dj
            while x >= 0 and y >= 0 and board[x][y] == '.':
                safe[x][y] = 0
                x, y = x + di, y + dj
for row in safe:
    print(*row, sep='')
