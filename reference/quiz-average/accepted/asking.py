count = int(input("How many quizzes? "))
scores = [int(input(f"Score {number}: ")) for number in range(1, count + 1)]
print(f"The average is {sum(scores) / count:.2f}.")
