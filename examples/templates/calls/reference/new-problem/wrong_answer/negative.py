def distance(a, b):
    return b - a
