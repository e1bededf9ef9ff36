y, m, d = map(int, input().split())
t = [31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31]
if d > t[m - 1]:
    print("Invalid")
else:
    n = sum(t[:m - 1]) + d
    if m > 2 and (y % 4 == 0 and y % 100 != 0 or y % 400 == 0):
        n += 1
    print(n)
