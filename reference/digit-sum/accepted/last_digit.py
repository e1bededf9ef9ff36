def digit_sum(n: int) -> int:
    return n if n < 10 else n % 10 + digit_sum(n // 10)
