a = sorted(input().split(), key=len)
print(a[-1])
