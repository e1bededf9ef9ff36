judge_module(rules
  SOURCES allowed_languages.cpp c_outline.cpp java_outline.cpp python_outline.cpp recursion.cpp source_rules.cpp
  USES judge_toolchain judge_problem)
judge_embed(rules outline.py)
