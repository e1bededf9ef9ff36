format: 1
title: Kinds of triangle
bounds:
  a: 1..1000
  b: 1..1000
  c: 1..1000
input:
  - a b c
