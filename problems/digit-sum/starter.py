def digit_sum(n: int) -> int:
    return 0
