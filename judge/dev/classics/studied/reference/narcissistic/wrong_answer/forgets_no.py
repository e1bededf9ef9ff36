m, n = map(int, input().split())
for i in range(m, n + 1):
    if sum(int(c) ** 3 for c in str(i)) == i:
        print(i)
