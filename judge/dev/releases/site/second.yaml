id: second
accounts: second.csv
timezone: UTC
activities:
  - {id: week, assignment: week.yaml}
