s = input().strip()
d = {}
for c in s:
    d[c] = d.get(c, 0) + 1
for c in d:
    print(c if d[c] == 1 else str(d[c]) + c, end="")
print()
