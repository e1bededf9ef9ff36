judge_module(problem
  SOURCES call_list.cpp native_format.cpp plain_folder.cpp problem.cpp project.cpp rules.cpp test_files.cpp test_plan.cpp
          test_text.cpp unit_tests.cpp workspace.cpp
  USES judge_inputs judge_syntax)
judge_tests(problem SOURCES problem_test.cpp USES judge_problem)
