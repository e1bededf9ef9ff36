format: 1
title: Counting a substring
bounds:
  s: word of a-z length 1..80
  t: word of a-z length 1..10
input:
  - s
  - t
