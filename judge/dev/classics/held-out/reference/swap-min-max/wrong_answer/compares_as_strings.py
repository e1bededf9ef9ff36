n = int(input())
a = input().split()
i = a.index(min(a))
a[0], a[i] = a[i], a[0]
j = a.index(max(a))
a[-1], a[j] = a[j], a[-1]
print(" ".join(a))
