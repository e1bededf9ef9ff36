format: 1
title: Prime or not
bounds:
  t: 1..10
  n: 1..1e9
input:
  - t
  - t times: n
