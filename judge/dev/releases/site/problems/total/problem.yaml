time_limit: 5s
