def distance(a, b):
    return 0
