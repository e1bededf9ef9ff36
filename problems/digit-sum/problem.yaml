format: 1
title: {en: Digit Sum, zh: 数位之和}
languages: [c, python3]
require: [recursion]
bounds: {n: 0..1e9}
input: [n]
