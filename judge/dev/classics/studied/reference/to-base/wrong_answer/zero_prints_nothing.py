n, b = map(int, input().split())
s = ""
while n > 0:
    s = "0123456789ABCDEF"[n % b] + s
    n //= b
print(s)
