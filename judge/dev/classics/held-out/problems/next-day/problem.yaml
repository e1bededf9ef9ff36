format: 1
title: The next day
bounds:
  y: 1..9999
  m: 1..12
  d: 1..31
input:
  - y m d
