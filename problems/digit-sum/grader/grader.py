import solution
print(solution.digit_sum(int(input())))
