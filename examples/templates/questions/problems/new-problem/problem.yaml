format: 1
title: {en: new-problem, zh: new-problem}
# tags: [loops]
# level: 1
