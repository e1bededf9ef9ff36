format: 1
title: {en: new-problem, zh: new-problem}
time_limit: 1s
memory_limit: 256MiB

# Each call runs after the student's code, and must print what it prints after reference.py.
# In C it would be: printf("%d\n", distance(3, 10));
languages: [python3]
calls:
  - {code: "print(distance(3, 10))", sample: true}
  - print(distance(10, 3))
  - print(distance(-4, 4))
  - print(distance(7, 7))
