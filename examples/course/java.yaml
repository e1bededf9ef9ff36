# An assignment of course.yaml. `judge grade` reads the same file.
format: 1
title: {en: A class in Java, zh: Java 的类}
problems: [move-history]
attempt: best
show_tests: all
