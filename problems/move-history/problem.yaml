format: 1
title: {en: Move History, zh: 悔棋}
time_limit: 1s
memory_limit: 256MiB
languages: [java]
samples: [PlayTest.startsEmpty, UndoTest.takesBackTheLastMove]
groups:
  - {name: play, points: 40, scoring: sum, tests: [PlayTest.*]}
  - {name: undo, points: 60, scoring: sum, tests: [UndoTest.*]}
