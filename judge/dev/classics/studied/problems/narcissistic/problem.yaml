format: 1
title: Narcissistic numbers
bounds:
  m: 100..999
  n: m..999
input:
  - m n
