format: 1
title: {en: Meal Card, zh: 饭卡}
tags: [classes]
level: 2
time_limit: 1s
memory_limit: 256MiB
samples: [TopUp.testStartsEmpty, Pay.testTakesThePrice]
groups:
  - {name: top-up, points: 40, scoring: sum, tests: [TopUp.*]}
  - {name: pay, points: 60, scoring: sum, tests: [Pay.*]}
