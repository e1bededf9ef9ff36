target = input().strip().lower()
count = 0
for word in input().split():
    if word.lower() == target:
        count += 1
print(count)
