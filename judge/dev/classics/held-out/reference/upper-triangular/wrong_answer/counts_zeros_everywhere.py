n = int(input())
zeros = 0
for i in range(n):
    zeros += list(map(int, input().split())).count(0)
print("YES" if zeros == n * (n - 1) // 2 else "NO")
