x = int(input()) - 5000
if x <= 3000:
    t = x * 0.03
elif x <= 12000:
    t = x * 0.1 - 210
elif x <= 25000:
    t = x * 0.2 - 1410
else:
    t = x * 0.25 - 2660
print("%.2f" % t)
