format: 1
title: {en: Count the Passes, zh: 及格人数}
tags: [c, loops]
level: 1
blanks: true
bounds: {n: 1..100, score: 0..100}
input:
  - n
  - score * n
