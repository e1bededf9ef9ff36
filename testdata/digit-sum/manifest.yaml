# Written by `judge gen`: the SHA-256 of each test's input and answer.
format: 1
seed: 0
tests:
  nines:
    in: 7fb189f5b2832d64c6668c6569b1860cd7d30734b63f50bbd064be5d4e817ae2
    ans: ce516e29a2ccfe4bab40e4e6adab7661cd695680482c00b1faa738fc0df62698
  sample/1:
    in: fc74110f10f9032d6a61981d6957d448caf83cba2a85db683b30424fb576f287
    ans: 25d4f2a86deb5e2574bb3210b67bb24fcc4afb19f93a7b65a057daa874a9d18e
  ten:
    in: 917df3320d778ddbaa5c5c7742bc4046bf803c36ed2b050f30844ed206783469
    ans: 4355a46b19d348dc2f57c046f8ef63d4538ebb936000f3c9ee954a27460dd865
  zero:
    in: 9a271f2a916b0b6ee6cecb2426f0b3206ef074578be55d9bc94f6f3fe3ab86aa
    ans: 9a271f2a916b0b6ee6cecb2426f0b3206ef074578be55d9bc94f6f3fe3ab86aa
