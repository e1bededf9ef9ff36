format: 1
title: What time will it be
bounds:
  h: 0..23
  m: 0..59
  k: -1440..1440
input:
  - h m k
