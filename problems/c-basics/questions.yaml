- id: leave
  text: {en: Which keyword leaves a loop at once?, zh: 哪个关键字会立即跳出循环？}
  choices: [break, continue, case, else]
  answer: break
- id: loops
  text: {en: Which of these begin a loop?, zh: 下列哪些关键字用来开始一个循环？}
  choices: [for, if, while, switch]
  answer: [for, while]
- id: size
  text: {en: "`sizeof(char)` is ___.", zh: "`sizeof(char)` 的值是 ___。"}
  accept: ["1", one, 一]
- id: trace
  prints: trace.c
  draw: {n: 5..12}
  points: 2
