format: 1
title: Saddle points
bounds:
  n: 1..10
  m: 1..10
  x: -100..100
input:
  - n m
  - n times: x * m
