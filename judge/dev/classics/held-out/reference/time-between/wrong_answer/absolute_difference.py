a, b, c = map(int, input().split())
d, e, f = map(int, input().split())
t = abs((d - a) * 3600 + (e - b) * 60 + f - c)
print("%02d:%02d:%02d" % (t // 3600, t // 60 % 60, t % 60))
