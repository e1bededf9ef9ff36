n = int(input())
counts = [0, 0, 0, 0, 0]
for score in map(int, input().split()):
    if score >= 90:
        counts[0] += 1
    elif score >= 80:
        counts[1] += 1
    elif score >= 70:
        counts[2] += 1
    elif score >= 60:
        counts[3] += 1
    else:
        counts[4] += 1
print(*counts)
