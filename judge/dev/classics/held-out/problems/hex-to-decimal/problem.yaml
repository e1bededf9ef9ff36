format: 1
title: Hexadecimal to decimal
bounds:
  s: word of 0-9a-fA-F length 1..8
input:
  - s
