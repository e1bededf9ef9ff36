format: 1
title: {en: Rook Watch, zh: 车的警戒}
source: A counting exercise; the statement and tests are ours.
time_limit: 2s
memory_limit: 128MiB

bounds:
  n: 1..1e9
  moves: 1..200000

groups:
  - name: small
    points: 30
    bounds: {n: 1..50, moves: 1..500}
    tests:
      smallest: {n: 1, moves: 1}
      one-square: {n: 1, moves: 10}
      crowded: {n: 4, moves: 500, shape: random}
      fill-and-clear: {n: 15, moves: 450, shape: fill-and-clear}
      one-row: {n: 50, moves: 200, shape: one-row}
      one-column: {n: 50, moves: 200, shape: one-column}
      random: {n: 20..50, moves: 500, shape: random, count: 2}
  - name: full
    points: 70
    tests:
      one-move: {n: 1e9, moves: 1, shape: random}
      corners: {n: 1e9, moves: 2000, shape: random, edges: true}
      round-numbers: {n: 1e9, moves: 20000, shape: round-numbers}
      largest: {n: 1e9, moves: 200000, shape: spread}
      one-row: {n: 1e9, moves: 100000, shape: one-row}
      one-column: {n: 1e9, moves: 100000, shape: one-column}
      fill-and-clear: {n: 300, moves: 180000, shape: fill-and-clear}
      random: {n: 100000, moves: 200000, shape: random}
