courses: [first.yaml, second.yaml]
admins: [head]
