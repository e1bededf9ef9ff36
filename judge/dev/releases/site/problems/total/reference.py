total = 0
for number in range(1, int(input()) + 1):
    total += number
print(total)
