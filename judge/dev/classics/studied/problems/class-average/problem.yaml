format: 1
title: Average and passes
compare: reals
tolerance: 0.011
bounds:
  n: 1..100
  x: 0..100
input:
  - n
  - x * n
