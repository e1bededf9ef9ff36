judge_module(problem
  SOURCES bank.cpp blanks.cpp call_list.cpp native_format.cpp plain_folder.cpp problem.cpp project.cpp questions.cpp
          rules.cpp test_files.cpp test_plan.cpp
          test_text.cpp unit_tests.cpp workspace.cpp
  USES judge_inputs judge_syntax)
judge_tests(problem SOURCES problem_test.cpp USES judge_problem)
