format: 1
title: {en: Quiz Average, zh: 测验平均分}
tags: [loops]
level: 1
practice: true
time_limit: 1s
memory_limit: 256MiB
compare: values
bounds: {n: 1..7, score: 0..100}
input:
  - n
  - n times: score
