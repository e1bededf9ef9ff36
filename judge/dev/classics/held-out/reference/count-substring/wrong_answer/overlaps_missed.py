a = input().strip()
b = input().strip()
print(a.count(b))
