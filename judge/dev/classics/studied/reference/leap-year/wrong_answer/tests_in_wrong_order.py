y = int(input())
if y % 100 == 0:
    print("No")
elif y % 400 == 0 or y % 4 == 0:
    print("Yes")
else:
    print("No")
