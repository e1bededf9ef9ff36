id: first
accounts: first.csv
timezone: UTC
activities:
  - {id: week, assignment: week.yaml}
  - {id: pairs, assignment: pairs.yaml, groups: true}
  - {id: paper, assignment: paper.yaml}
