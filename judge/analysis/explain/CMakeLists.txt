judge_module(explain
  SOURCES behaviour_slips.cpp compile_errors.cpp diagnostics.cpp explain.cpp fault_locator.cpp missed_failures.cpp output_slips.cpp reference_audit.cpp
          named_values.cpp one_cause.cpp source_slips.cpp structure_slips.cpp time_profile.cpp traced_run.cpp
  USES judge_repair judge_trace)
judge_tests(explain SOURCES explain_test.cpp USES judge_explain)
