format: 1
title: Adding fractions
bounds:
  a: -1000..1000
  b: 1..1000
  c: -1000..1000
  d: 1..1000
input:
  - a b c d
