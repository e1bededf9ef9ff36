words = set()
for i in range(int(input())):
    words.add(input().strip())
for w in sorted(words):
    print(w)
