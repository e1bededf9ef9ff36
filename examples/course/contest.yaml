# judge serve contest.yaml --data contest-data
id: week-3
name: {en: "Week 3: board games", zh: 第三周：棋盘游戏}
# start: 2027-03-01 14:00   # without this, the teacher starts it with a button
duration: 2h
freeze: 30m
scoring: icpc               # or ioi, or oi
problems: [stone-lines, go-liberties, safe-king]
accounts: accounts.csv
