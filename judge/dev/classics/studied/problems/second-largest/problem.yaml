format: 1
title: Second largest value
bounds:
  n: 1..100
  x: -10000..10000
input:
  - n
  - x * n
