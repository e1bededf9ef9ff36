format: 1
title: {en: Stone Lines, zh: 棋子连线}
source: The rules and the sample are from XTU OJ, 黑棋和白棋. It states no limits, so these are ours.
time_limit: 1s
memory_limit: 64MiB

bounds:
  T: 1..100
  n: 3..15

groups:
  - name: small
    points: 30
    bounds: {n: 3..5}
    tests:
      smallest: {T: 1, n: 3, shape: plain}
      threes: {T: 100, n: 3, shape: random}
      fours: {T: 100, n: 4, shape: random}
      one-run: {T: 100, shape: one-run}
      mixed: {T: 100, count: 2}
  - name: full
    points: 70
    tests:
      one-board: {T: 1, n: 15, shape: random}
      plain: {T: 100, shape: plain}
      no-lines: {T: 30, shape: no-lines}
      one-run: {T: 100, shape: one-run, edges: true, count: 2}
      wrapped: {T: 100, shape: wrapped}
      runs: {T: 100, shape: runs}
      most-lines: {T: 12, n: 15, shape: most-lines}
      large-then-small: {T: 100, shape: random, edges: true}
      random: {T: 100, shape: random, count: 2}
      largest: {T: 100, n: 15, shape: random}
      mixed: {T: 100}
