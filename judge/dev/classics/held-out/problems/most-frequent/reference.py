n = int(input())
count = {}
for x in map(int, input().split()):
    count[x] = count.get(x, 0) + 1
best = None
for x in sorted(count):
    if best is None or count[x] > count[best]:
        best = x
print(best, count[best])
