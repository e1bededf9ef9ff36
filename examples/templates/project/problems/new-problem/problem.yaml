format: 1
title: {en: new-problem, zh: new-problem}
time_limit: 1s
memory_limit: 256MiB

# reference/ is your own hand-in. Files in provided/ would be laid over each hand-in before its build.
languages: [c]
build: make lines
program: lines
required: [Makefile]   # add report.pdf to ask for a report

# A test is NAME.args, with any files in NAME.files/ and any input in NAME.in.
exit_status: compare
