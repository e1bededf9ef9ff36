s = input()
k = int(input())
out = ""
for c in s:
    if c.isalpha():
        low = 65 if c.isupper() else 97
        n = ord(c) + k
        if n > low + 25:
            n -= 26
        elif n < low:
            n += 26
        c = chr(n)
    out += c
print(out)
