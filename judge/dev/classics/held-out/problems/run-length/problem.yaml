format: 1
title: Run-length encoding
bounds:
  s: word of a-zA-Z length 1..100
input:
  - s
