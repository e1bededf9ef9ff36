tags: [times]
time_limit: 5s
