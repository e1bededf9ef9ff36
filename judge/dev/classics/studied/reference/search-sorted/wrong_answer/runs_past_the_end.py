n = int(input())
a = list(map(int, input().split()))
k = int(input())
i = 0
while a[i] < k:
    i += 1
print(i if a[i] == k else "Not Found")
