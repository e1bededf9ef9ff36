n = int(input())
scores = list(map(int, input().split()))
average = sum(scores) / n
passed = 0
above = 0
for s in scores:
    if s >= 60:
        passed += 1
    if s > average:
        above += 1
print(f"{average:.2f} {passed} {above}")
