judge_module(asking
  SOURCES offers.cpp own_questions.cpp small_runs.cpp statement_lines.cpp
  USES judge_repair judge_trace)
judge_tests(asking SOURCES asking_test.cpp USES judge_asking)
