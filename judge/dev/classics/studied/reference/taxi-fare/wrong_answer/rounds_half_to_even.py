a, b = input().split()
d = float(a)
money = 10 + int(b) // 5 * 2
if d > 10:
    money += 14 + 3 * (d - 10)
elif d > 3:
    money += 2 * (d - 3)
print(round(money))
