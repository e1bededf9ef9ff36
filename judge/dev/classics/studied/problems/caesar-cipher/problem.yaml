format: 1
title: Caesar cipher
bounds:
  s: "line of !-~ length 1..80"
  k: -100..100
input:
  - s
  - k
