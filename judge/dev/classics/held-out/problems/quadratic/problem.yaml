format: 1
title: Quadratic equation
compare: reals
tolerance: 0.011
bounds:
  a: -100..100 except 0
  b: -100..100
  c: -100..100
input:
  - a b c
