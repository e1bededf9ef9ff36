problems: [total]
languages: [python3]
hints: none
