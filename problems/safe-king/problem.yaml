format: 1
title: {en: Safe King, zh: 国王的安全格}
source: The rules, limits, subtasks and sample are from Luogu P6194, [EER1] 苏联人.
time_limit: 1s
memory_limit: 125MiB

bounds:
  pieces: 0..64
  # The square around which a shape is built.
  row: 1..8
  column: 1..8

groups:
  - name: no-piece
    points: 10
    bounds: {pieces: 0}
    tests:
      empty: {}
  - name: one-piece
    points: 20
    bounds: {pieces: 1}
    tests:
      rook-top-left: {shape: rooks, row: 1, column: 1}
      rook-top-right: {shape: rooks, row: 1, column: 8}
      rook-bottom-left: {shape: rooks, row: 8, column: 1}
      rook-bottom-right: {shape: rooks, row: 8, column: 8}
      rook-inside: {shape: rooks, row: 3, column: 5}
      bishop-top-left: {shape: bishops, row: 1, column: 1}
      bishop-top-right: {shape: bishops, row: 1, column: 8}
      bishop-bottom-left: {shape: bishops, row: 8, column: 1}
      bishop-bottom-right: {shape: bishops, row: 8, column: 8}
      bishop-high: {shape: bishops, row: 2, column: 5}
      bishop-low: {shape: bishops, row: 7, column: 4}
  - name: one-empty
    points: 30
    bounds: {pieces: 63}
    tests:
      safe-inside: {shape: shelter, row: 4, column: 5}
      safe-top-left: {shape: shelter, row: 1, column: 1}
      safe-bottom-right: {shape: shelter, row: 8, column: 8}
      safe-left: {shape: shelter, row: 5, column: 1}
      safe-right: {shape: shelter, row: 3, column: 8}
      from-north: {shape: from-north, row: 2, column: 2..7}
      from-south: {shape: from-south, row: 7, column: 2..7}
      from-west: {shape: from-west, row: 2..7, column: 2}
      from-east: {shape: from-east, row: 2..7, column: 7}
      from-north-west: {shape: from-north-west, row: 2, column: 2}
      from-north-east: {shape: from-north-east, row: 2, column: 7}
      from-south-west: {shape: from-south-west, row: 7, column: 2}
      from-south-east: {shape: from-south-east, row: 7, column: 7}
      to-top: {shape: from-south, row: 1, column: 2..7}
      to-bottom: {shape: from-north, row: 8, column: 2..7}
      to-left: {shape: from-east, row: 2..7, column: 1}
      to-right: {shape: from-west, row: 2..7, column: 8}
      to-top-left: {shape: from-south-east, row: 1, column: 1}
      to-top-right: {shape: from-south-west, row: 1, column: 8}
      to-bottom-left: {shape: from-north-east, row: 8, column: 1}
      to-bottom-right: {shape: from-north-west, row: 8, column: 8}
      along-top: {shape: from-west, row: 1, column: 8}
      along-bottom: {shape: from-east, row: 8, column: 1}
      along-left: {shape: from-south, row: 1, column: 1}
      along-right: {shape: from-north, row: 8, column: 8}
      back-along-top: {shape: from-east, row: 1, column: 1}
      back-along-bottom: {shape: from-west, row: 8, column: 8}
      back-along-left: {shape: from-north, row: 8, column: 1}
      back-along-right: {shape: from-south, row: 1, column: 8}
  - name: full
    points: 40
    tests:
      no-empty: {pieces: 64}
      blocked-rook: {shape: blocked-rook, pieces: 5, row: 4..5, column: 4..5}
      blocked-bishop: {shape: blocked-bishop, pieces: 5, row: 4..5, column: 4..5}
      hemmed-rook: {shape: hemmed-rook, pieces: 5, row: 4..5, column: 4..5}
      hemmed-bishop: {shape: hemmed-bishop, pieces: 5, row: 4..5, column: 4..5}
      top-left: {shape: one-bishop, pieces: 2, row: 1, column: 1}
      top-right: {shape: one-bishop, pieces: 2, row: 1, column: 8}
      bottom-left: {shape: one-bishop, pieces: 2, row: 8, column: 1}
      bottom-right: {shape: one-bishop, pieces: 2, row: 8, column: 8}
      rooks: {shape: rooks, pieces: 3..5, count: 2}
      bishops: {shape: bishops, pieces: 5..9, count: 3}
      border: {shape: border, pieces: 3..7, count: 6}
      sparse: {shape: random, pieces: 2..6, count: 6}
      one-rook: {shape: one-rook, pieces: 5..12, count: 5}
      one-bishop: {shape: one-bishop, pieces: 3..6, count: 4}
      dense: {shape: random, pieces: 15..50, count: 3}
