#[
n = int(input())
#]
#[
n = 2 * n
#]
print(n)
