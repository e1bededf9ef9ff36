format: 1
title: {en: Go Liberties, zh: 围棋数气}
source: The rules, limits and sample are from SDUT OJ 4082, 帮“绝艺”数气II. The cap of 100 cases is ours.
time_limit: 1000ms
memory_limit: 65536KiB

bounds:
  cases: 1..100
  n: 3..19

groups:
  - name: small
    points: 30
    bounds: {n: 3..5}
    tests:
      smallest: {cases: 1, n: 3, shape: no-white}
      threes: {cases: 100, n: 3}
      lone: {cases: 100, shape: lone}
      smothered: {cases: 100, shape: smothered}
      mixed: {cases: 100, count: 2}
  - name: full
    points: 70
    tests:
      one-board: {cases: 1, n: 19, shape: random}
      no-white: {cases: 100, shape: no-white}
      lone: {cases: 100, shape: lone, edges: true}
      smothered: {cases: 100, shape: smothered}
      snake: {cases: 100, n: 19, shape: snake}
      most-liberties: {cases: 40, n: 18..19, shape: comb}
      crowded: {cases: 100, shape: crowded, edges: true}
      largest-group: {cases: 100, n: 19, shape: crowded}
      large-then-small: {cases: 100, shape: random, edges: true, count: 2}
      random: {cases: 100, shape: random, count: 2}
      largest: {cases: 100, n: 19}
