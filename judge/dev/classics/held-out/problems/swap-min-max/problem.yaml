format: 1
title: Smallest first, largest last
bounds:
  n: 1..100
  x: -10000..10000
input:
  - n
  - distinct x * n
