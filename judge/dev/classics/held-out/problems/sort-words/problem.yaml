format: 1
title: Sorting words
bounds:
  n: 1..50
  w: word of a-z length 1..10
input:
  - n
  - n times: w
