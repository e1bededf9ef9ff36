n = int(input())
numbers = list(map(int, input().split()))
result = []
for x in numbers:
    if x not in result:
        result.append(x)
print(*result)
