import re

for _ in range(int(input())):
    n = int(input())
    rows = [input().strip() for _ in range(n)]
    lanes = {}
    for i, row in enumerate(rows):
        for j, stone in enumerate(row):
            for key in (('row', i), ('column', j), ('down', i - j), ('up', i + j)):
                lanes[key] = lanes.get(key, '') + stone
    text = ' '.join(lanes.values())
    print(len(re.findall('B{3,}', text)), len(re.findall('W{3,}', text)))
