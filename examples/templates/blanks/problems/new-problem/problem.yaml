format: 1
title: {en: new-problem, zh: new-problem}
blanks: true     # students see reference.c with a box for each of its blanks

bounds: {n: 1..1000, a: -1e9..1e9}
input:
  - n
  - a * n
