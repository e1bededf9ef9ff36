format: 1
title: {en: new-problem, zh: new-problem}
time_limit: 1s
memory_limit: 256MiB

# Each TEST in unit_tests/ is a test. Students begin with starter.cpp.
samples: [Adding.StartsAtZero]   # students may try these before they hand in
groups:
  - {name: adding, points: 60, scoring: sum, tests: [Adding.*]}
  - {name: resetting, points: 40, scoring: sum, tests: [Resetting.*]}
