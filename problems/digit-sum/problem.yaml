format: 1
title: {en: Digit Sum, zh: 数位之和}
tags: [functions, recursion]
level: 2
practice: true
languages: [c, python3]
require: [recursion]
bounds: {n: 0..1e9}
input: [n]
