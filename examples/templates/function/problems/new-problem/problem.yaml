format: 1
title: {en: new-problem, zh: new-problem}
time_limit: 1s
memory_limit: 256MiB

# grader/ holds your main, which calls the student's function. Students begin with starter.c.
# For another language, add its grader and starter, such as grader/grader.py and starter.py.
languages: [c]
forbid: [abs]            # library functions, headers or keywords
# require: [recursion]
