format: 1
title: Palindromic text
bounds:
  s: line of a-zA-Z0-9 length 1..80
input:
  - s
