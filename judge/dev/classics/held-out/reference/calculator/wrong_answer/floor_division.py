s = input().replace("/", "//")
try:
    print(eval(s))
except ZeroDivisionError:
    print("Error")
