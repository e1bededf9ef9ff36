n, m = map(int, input().split())
a = [list(map(int, input().split())) for i in range(n)]
found = False
for i in range(n):
    for j in range(m):
        if a[i][j] == max(a[i]) and a[i][j] == min(row[j] for row in a):
            print(i, j)
            found = True
            break
if not found:
    print("NONE")
