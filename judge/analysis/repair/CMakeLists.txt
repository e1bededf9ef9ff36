judge_module(repair
  SOURCES cases.cpp proof.cpp repair.cpp revision.cpp scorer.cpp
  USES judge_search)
judge_tests(repair SOURCES repair_test.cpp USES judge_repair)
