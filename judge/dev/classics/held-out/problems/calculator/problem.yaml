format: 1
title: A simple calculator
bounds:
  a: -100000..100000
  op: "one of + - * / %"
  b: -100000..100000
input:
  - a op b
