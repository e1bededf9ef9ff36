# An assignment of course.yaml. `judge grade` reads the same file.
format: 1
title: {en: "Week 4: a project for teams", zh: 第四周：小组项目}
problems:
  - problem: league-table
    points: 80
    rubric: [{name: report, points: 20}]   # this problem's own
