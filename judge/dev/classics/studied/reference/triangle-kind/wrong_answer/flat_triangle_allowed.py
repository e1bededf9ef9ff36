a, b, c = sorted(map(int, input().split()))
if a + b < c:
    print("Not a triangle")
elif a == c:
    print("Equilateral")
elif a == b or b == c:
    print("Isosceles")
elif a ** 2 + b ** 2 == c ** 2:
    print("Right")
else:
    print("Ordinary")
