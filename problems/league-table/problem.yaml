format: 1
title: {en: League Table, zh: 积分榜}
time_limit: 1s
memory_limit: 256MiB
languages: [cpp]
build: make league
program: league
required: [Makefile, report.md]
compare_files: [table.txt]
exit_status: compare
