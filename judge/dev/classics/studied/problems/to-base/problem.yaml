format: 1
title: Decimal to another base
bounds:
  n: 0..1e9
  b: 2..16
input:
  - n b
