pair = {")": "(", "]": "[", "}": "{"}
stack = []
ok = True
for c in input().strip():
    if c in "([{":
        stack.append(c)
    elif stack.pop() != pair[c]:
        ok = False
        break
print("Yes" if ok and not stack else "No")
