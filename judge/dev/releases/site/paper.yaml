languages: [python3]
problems:
  - choose
  - fill
  - {draw: 1, tags: [times]}
understanding: {questions: 2, points: 10, about: week}
