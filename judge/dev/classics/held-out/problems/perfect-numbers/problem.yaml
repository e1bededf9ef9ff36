format: 1
title: Perfect numbers
bounds:
  m: 1..10000
  n: m..10000
input:
  - m n
