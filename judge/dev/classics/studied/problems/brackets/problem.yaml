format: 1
title: Matching brackets
bounds:
  s: "word of ()[]{} length 1..100"
input:
  - s
