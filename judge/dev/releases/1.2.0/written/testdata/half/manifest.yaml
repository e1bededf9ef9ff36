# Written by `judge gen`: the SHA-256 of each test's input and answer.
format: 1
seed: 0
tests:
  1:
    in: 917df3320d778ddbaa5c5c7742bc4046bf803c36ed2b050f30844ed206783469
    ans: f0b5c2c2211c8d67ed15e75e656c7862d086e9245420892a7de62cd9ec582a06
