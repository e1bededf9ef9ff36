format: 1
title: The most frequent value
bounds:
  n: 1..100
  x: 0..1000
input:
  - n
  - x * n
