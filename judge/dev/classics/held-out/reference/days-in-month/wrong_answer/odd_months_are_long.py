y, m = map(int, input().split())
if m == 2:
    print(29 if y % 400 == 0 or y % 4 == 0 and y % 100 != 0 else 28)
elif m % 2 == 1:
    print(31)
else:
    print(30)
