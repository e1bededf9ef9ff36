# judge serve course.yaml --data course-data
# The class in accounts.csv is made up. docs/course-reference.md has every key.
format: 1
id: cs101
name: {en: Programming with board games, zh: 棋盘游戏中的程序设计}
accounts: accounts.csv
# timezone: Asia/Shanghai   # of every time that names none; by default, this machine's
late_days: 3                # for each student, for the whole term
activities:
  - {id: first-steps, assignment: first-steps.yaml}
  - {id: week-1, assignment: week-1.yaml}
  - {id: week-2, assignment: week-2.yaml, sections: [A]}   # also: opens: 2027-03-08 08:00, closes: 2027-03-20
  - {id: week-3, contest: contest.yaml, weight: 2}
  - {id: week-4, assignment: week-4.yaml, groups: true}    # teams are in accounts.csv
  - {id: java, assignment: java.yaml}
  - {id: midterm, assignment: midterm.yaml, exam: true, opens: 2037-04-20 09:00, closes: 2037-04-20 10:30, weight: 3}
