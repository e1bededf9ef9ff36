format: 1
title: Taxi fare
bounds:
  d: 0.1..100.0
  t: 0..120
input:
  - d t
