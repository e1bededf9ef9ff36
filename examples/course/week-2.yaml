# An assignment of course.yaml. `judge grade` reads the same file.
format: 1
title: {en: "Week 2: Go", zh: 第二周：围棋}
problems: [go-liberties]
max_attempts: 10
hints: input                          # a small failing input, but not the line
rubric: [{name: style, points: 20}]   # marked by hand
