format: 1
title: {en: Battleship, zh: 海战棋}
source: Binary search in two dimensions; the statement and tests are ours.
time_limit: 2s
memory_limit: 256MiB

bounds:
  T: 1..1023
  n: 1..1023

groups:
  - name: small
    points: 30
    bounds: {n: 1..10}
    tests:
      smallest: {T: 1, n: 1}
      two: {T: 4, n: 2, shape: every-square}
      three: {T: 9, n: 3, shape: every-square}
      ten: {T: 100, n: 10, shape: every-square}
      random: {T: 50, shape: random, count: 2}
  - name: full
    points: 70
    depends_on: small
    tests:
      one-game: {T: 1, n: 1023, shape: random}
      corners: {T: 40, n: 1023, shape: corners}
      diagonal: {T: 1023, n: 1023, shape: diagonal}
      other-diagonal: {T: 1023, n: 1023, shape: other-diagonal}
      even: {T: 512, n: 512, shape: diagonal}
      edges: {T: 200, shape: random, edges: true, count: 2}
      random: {T: 200, shape: random, count: 2}
