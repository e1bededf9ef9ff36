y, m, d = map(int, input().split())
last = [31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31][m - 1]
if d > last:
    print("Invalid")
elif m == 12 and d == 31:
    print(y + 1, 1, 1)
elif d == last:
    print(y, m + 1, 1)
else:
    print(y, m, d + 1)
