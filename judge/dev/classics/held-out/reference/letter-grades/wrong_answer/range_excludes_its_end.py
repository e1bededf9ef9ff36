input()
a = list(map(int, input().split()))
out = []
for r in [range(90, 101), range(80, 89), range(70, 79), range(60, 69), range(0, 60)]:
    out.append(len([x for x in a if x in r]))
print(*out)
