judge_module(grade
  SOURCES answer_marking.cpp answer_sheet.cpp argument_order.cpp candidates.cpp control.cpp grader.cpp known_solutions.cpp leaks.cpp readings.cpp record.cpp rule_check.cpp
          score_tree.cpp scoring.cpp self_test.cpp signatures.cpp sound_program.cpp test_runner.cpp test_session.cpp time_limit.cpp
          unit_batch.cpp unit_outcome.cpp
  USES judge_testgen nlohmann_json::nlohmann_json)
judge_embed(grade leak_tracker.c)
judge_tests(grade SHARDS 2
  SOURCES answers_test.cpp control_test.cpp exercises_test.cpp kinds_test.cpp loopholes_test.cpp readings_test.cpp rules_test.cpp scoring_test.cpp verdict_test.cpp
  USES judge_grade)
