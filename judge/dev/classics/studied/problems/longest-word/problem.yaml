format: 1
title: The longest word
bounds:
  s: line of a-zA-Z length 1..100
input:
  - s
