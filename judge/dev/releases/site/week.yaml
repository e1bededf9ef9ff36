problems: [total]
languages: [python3]
