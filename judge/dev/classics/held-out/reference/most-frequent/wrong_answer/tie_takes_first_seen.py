input()
a = list(map(int, input().split()))
m = max(a, key=a.count)
print(m, a.count(m))
