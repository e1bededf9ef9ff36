blanks: true
time_limit: 5s
