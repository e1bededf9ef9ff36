def prime(n):
    if n == 1 or n % 2 == 0:
        return False
    for i in range(3, int(n ** 0.5) + 1, 2):
        if n % i == 0:
            return False
    return True

for _ in range(int(input())):
    print("Yes" if prime(int(input())) else "No")
