w = input().strip().lower()
s = input().lower()
print(s.count(w))
