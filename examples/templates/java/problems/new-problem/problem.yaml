format: 1
title: {en: new-problem, zh: new-problem}
time_limit: 1s
memory_limit: 256MiB

# Each JUnit test in unit_tests/ is a test, and they share 100 points. Students begin with starter.java.
languages: [java]
samples: [CounterTest.startsAtZero]   # students may try these before they hand in
