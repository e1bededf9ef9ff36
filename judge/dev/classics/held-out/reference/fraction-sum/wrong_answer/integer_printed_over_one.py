import math
a, b, c, d = map(int, input().split())
up = a * d + b * c
down = b * d
k = math.gcd(up, down)
print(f"{up // k}/{down // k}")
