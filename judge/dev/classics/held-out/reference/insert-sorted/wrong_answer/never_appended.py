n = int(input())
a = [int(x) for x in input().split()]
k = int(input())
for i in range(n):
    if a[i] >= k:
        a.insert(i, k)
        break
print(*a)
