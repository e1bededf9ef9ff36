format: 1
title: Leap year
bounds:
  y: 1..9999
input:
  - y
