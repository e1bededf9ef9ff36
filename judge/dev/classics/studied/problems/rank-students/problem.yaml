format: 1
title: Sorting students by score
bounds:
  n: 1..50
  name: word of a-z length 1..10
  score: 0..100
input:
  - n
  - n times: name score
