import math
a, b, c = map(int, input().split())
d = b ** 2 - 4 * a * c
if d >= 0:
    r = sorted([(-b + math.sqrt(d)) / (2 * a), (-b - math.sqrt(d)) / (2 * a)])
    print("%.2f %.2f" % (r[0], r[1]))
else:
    print("No real roots")
