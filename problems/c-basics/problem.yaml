format: 1
title: {en: The Basics of C, zh: C 语言基础}
tags: [c, loops]
level: 1
