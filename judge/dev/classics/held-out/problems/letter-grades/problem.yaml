format: 1
title: Counting letter grades
bounds:
  n: 1..100
  x: 0..100
input:
  - n
  - x * n
