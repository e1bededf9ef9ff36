format: 1
title: Reversing a number
bounds:
  n: -1e9..1e9
input:
  - n
