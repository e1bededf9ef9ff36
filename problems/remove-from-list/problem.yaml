format: 1
title: {en: Remove from a List, zh: 删除链表中的结点}
tags: [functions, pointers]
level: 3
time_limit: 1s
memory_limit: 256MiB
languages: [c]
leaks: reject
bounds: {n: 1..100, unwanted: 1..5, value: 1..5}
input:
  - n unwanted
  - value * n
