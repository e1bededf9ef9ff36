# An assignment of course.yaml. `judge grade` reads the same file.
format: 1
title: {en: "Week 1: Boards", zh: 第一周：棋盘}
problems:
  - {problem: stone-lines, points: 40}
  - {problem: safe-king, points: 60}
attempt: best
# deadline: 2027-03-07 23:59
# late_penalty: 10% per day
