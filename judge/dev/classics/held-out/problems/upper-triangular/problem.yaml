format: 1
title: Upper triangular matrix
bounds:
  n: 1..10
  x: -100..100
input:
  - n
  - n times: x * n
