format: 1
title: Removing duplicates
bounds:
  n: 1..100
  x: 0..1000
input:
  - n
  - x * n
