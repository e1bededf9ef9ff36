format: 1
title: {en: Digit Sum, zh: 数位之和}
languages: [c, python3]
require: [recursion]
