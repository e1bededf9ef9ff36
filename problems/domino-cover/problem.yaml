format: 1
title: {en: Domino Cover, zh: 骨牌覆盖}
source: A classic exercise in bipartite matching; the statement and tests are ours.
time_limit: 1s
memory_limit: 256MiB
many_answers: true

bounds:
  rows: 1..30
  columns: 1..30

groups:
  - name: small
    points: 30
    scoring: sum
    bounds: {rows: 1..4, columns: 1..5}
    tests:
      one-square: {rows: 1, columns: 1, shape: open}
      all-holes: {shape: closed}
      one-row: {rows: 1, columns: 5, shape: open}
      one-column: {rows: 4, columns: 1, shape: open}
      random: {rows: 4, columns: 5, shape: random, count: 3}
      planted: {rows: 4, columns: 5, shape: planted, count: 3}
  - name: full
    points: 70
    scoring: sum
    tests:
      largest: {rows: 30, columns: 30, shape: open}
      odd: {rows: 29, columns: 29, shape: open}
      no-neighbours: {rows: 30, columns: 30, shape: chequered}
      wide: {rows: 2, columns: 30, shape: random}
      tall: {rows: 30, columns: 3, shape: random}
      snake: {rows: 30, columns: 30, shape: snake}
      branches: {rows: 30, columns: 30, shape: branches, count: 2}
      planted: {rows: 25..30, columns: 25..30, shape: planted, count: 3}
      random: {rows: 15..30, columns: 15..30, shape: random, count: 3}
