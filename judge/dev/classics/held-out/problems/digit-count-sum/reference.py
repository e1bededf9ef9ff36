n = abs(int(input()))
digits = str(n)
total = 0
for ch in digits:
    total += int(ch)
print(len(digits), total)
