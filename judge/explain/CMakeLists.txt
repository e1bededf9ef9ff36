judge_module(explain
  SOURCES diagnostics.cpp explain.cpp fault_locator.cpp missed_failures.cpp output_slips.cpp source_slips.cpp
  USES judge_search)
judge_tests(explain SOURCES explain_test.cpp USES judge_explain)
