format: 1
title: Days in a month
bounds:
  y: 1..9999
  m: 1..12
input:
  - y m
