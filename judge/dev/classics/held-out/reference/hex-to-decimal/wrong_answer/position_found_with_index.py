s = input().strip().upper()[::-1]
total = 0
for c in s:
    total += "0123456789ABCDEF".find(c) * 16 ** s.index(c)
print(total)
