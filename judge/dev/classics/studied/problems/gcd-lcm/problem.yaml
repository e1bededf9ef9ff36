format: 1
title: GCD and LCM
bounds:
  a: 1..1e6
  b: 1..1e6
input:
  - a b
