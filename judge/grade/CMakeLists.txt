judge_module(grade
  SOURCES grader.cpp interaction.cpp known_solutions.cpp record.cpp scoring.cpp self_test.cpp station.cpp
          test_session.cpp
  USES judge_testgen nlohmann_json::nlohmann_json)
judge_tests(grade SOURCES kinds_test.cpp scoring_test.cpp verdict_test.cpp USES judge_grade)
