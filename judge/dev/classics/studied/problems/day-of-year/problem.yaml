format: 1
title: Day of the year
bounds:
  y: 1..9999
  m: 1..12
  d: 1..31
input:
  - y m d
