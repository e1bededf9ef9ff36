import sys

pieces = {complex(r, c): ch for r, line in enumerate(sys.stdin.read().split())
          for c, ch in enumerate(line) if ch != '.'}
unsafe = set(pieces)
for place, kind in pieces.items():
    step = 1 if kind == 'R' else 1 + 1j
    for turn in range(4):
        step *= 1j
        for far in range(1, 8):
            if place + step * far in pieces:
                break
            unsafe.add(place + step * far)
print('\n'.join(''.join('01'[complex(r, c) not in unsafe] for c in range(8)) for r in range(8)))
