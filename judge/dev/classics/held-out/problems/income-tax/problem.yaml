format: 1
title: Income tax
compare: reals
tolerance: 0.011
bounds:
  x: 0..100000
input:
  - x
