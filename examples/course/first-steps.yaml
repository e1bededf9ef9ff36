# An assignment of course.yaml. `judge grade` reads the same file.
format: 1
title: {en: "First steps", zh: 入门练习}
problems: [quiz-average, digit-sum, remove-from-list, meal-card]
attempt: best
show_tests: all    # with the messages of failed unit tests
