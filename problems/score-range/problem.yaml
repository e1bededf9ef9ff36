format: 1
title: {en: Range of Scores, zh: 成绩的极差}
tags: [loops, exam]
level: 2
bounds: {n: 1..100, score: 0..100}
input:
  - n
  - score * n
