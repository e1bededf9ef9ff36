text = input()
letters = [ch.lower() for ch in text if ch != " "]
if letters == letters[::-1]:
    print("Yes")
else:
    print("No")
