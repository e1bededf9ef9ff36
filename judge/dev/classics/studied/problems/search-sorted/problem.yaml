format: 1
title: Searching a sorted list
bounds:
  n: 1..100
  x: -1000..1000
  k: -1000..1000
input:
  - n
  - sorted x * n
  - k
