format: 1
title: {en: Rising Scores, zh: 成绩进步的次数}
tags: [loops, exam]
level: 2
bounds: {n: 1..100, score: 0..100}
input:
  - n
  - score * n
