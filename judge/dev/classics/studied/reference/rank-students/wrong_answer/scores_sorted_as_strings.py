n = int(input())
rows = [input().split() for i in range(n)]
rows.sort(key=lambda r: r[1], reverse=True)
for r in rows:
    print(r[0], r[1])
