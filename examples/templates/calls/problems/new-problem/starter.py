def distance(a: int, b: int) -> int:
    return 0
