format: 1
title: Time between two readings
bounds:
  h: 0..23
  m: 0..59
  s: 0..59
  H: 0..23
  M: 0..59
  S: 0..59
input:
  - h m s
  - H M S
