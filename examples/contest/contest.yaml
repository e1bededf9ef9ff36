# judge serve examples/contest/contest.yaml --data build/demo/contest
id: week-3
name: {en: "Week 3: board games", zh: 第三周：棋盘游戏}
duration: 2h
freeze: 30m
scoring: icpc
problems: [stone-lines, go-liberties, safe-king]
accounts: accounts.csv
