# An exam of course.yaml. To sit it, change its times there. Its page Papers shows it as each student has it.
format: 1
title: {en: Midterm, zh: 期中考试}
problems:
  - {problem: c-basics, points: 30}
  - {problem: count-passes, points: 20}
  - {draw: 1, tags: [exam], level: 2, points: 35}
understanding: {questions: 3, points: 15, about: first-steps}
