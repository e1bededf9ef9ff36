format: 1
title: Count and add the digits
bounds:
  n: -1e9..1e9
input:
  - n
