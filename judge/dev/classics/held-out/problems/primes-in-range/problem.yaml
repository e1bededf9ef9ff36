format: 1
title: Count and sum the primes
bounds:
  m: 1..10000
  n: m..10000
input:
  - m n
