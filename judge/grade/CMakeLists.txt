judge_module(grade
  SOURCES grader.cpp known_solutions.cpp record.cpp score_tree.cpp scoring.cpp self_test.cpp test_runner.cpp
          test_session.cpp time_limit.cpp
  USES judge_testgen nlohmann_json::nlohmann_json)
judge_tests(grade SHARDS 2 SOURCES kinds_test.cpp scoring_test.cpp verdict_test.cpp USES judge_grade)
