h, m, k = map(int, input().split())
m += k
h += m // 60
print(str(h % 24) + ":" + str(m % 60))
