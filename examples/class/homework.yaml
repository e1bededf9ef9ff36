# An assignment for a made-up class. Only `problems` is needed; docs/assignment-reference.md has the rest.
format: 1
title: {en: "Week 3: Boards", zh: 第三周：棋盘}
problems:
  - {problem: stone-lines, points: 40, aliases: [第一题, lines]}
  - {problem: safe-king, points: 60, aliases: [第二题, king]}
languages: [c, cpp, python3]
adjustments:
  - {student: "00260107", add: 5, note: Reported a mistake in the statement}
