m, n = map(int, input().split())
p = []
for i in range(m, n):
    if i > 1 and all(i % j for j in range(2, int(i ** 0.5) + 1)):
        p.append(i)
print(len(p), sum(p))
