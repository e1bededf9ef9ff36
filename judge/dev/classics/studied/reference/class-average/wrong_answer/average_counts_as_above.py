n = int(input())
a = [int(x) for x in input().split()]
avg = sum(a) / len(a)
print("%.2f" % avg, len([x for x in a if x >= 60]), len([x for x in a if x >= avg]))
