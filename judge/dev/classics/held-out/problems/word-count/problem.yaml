format: 1
title: Counting a word
bounds:
  w: word of a-zA-Z length 1..10
  s: line of a-zA-Z length 1..100
input:
  - w
  - s
