format: 1
title: {en: new-problem, zh: new-problem}
time_limit: 1s
memory_limit: 256MiB

# From these, judge chooses tests and checks your own, which go in cases/NAME.in.
bounds:
  n: 1..1000
  a: -1e9..1e9     # also: 0.00..9.99, 1..n, word of a-z length 1..20, one of + - *
input:
  - n
  - a * n          # n values on one line; for a line each, write "n times: a"
