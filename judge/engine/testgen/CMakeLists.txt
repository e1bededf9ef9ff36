judge_module(testgen
  SOURCES interaction.cpp machine.cpp manifest.cpp own_main.cpp problem_description.cpp problem_programs.cpp
          problem_tools.cpp solution_run.cpp test_data.cpp test_file.cpp test_maker.cpp unit_build.cpp unit_sources.cpp
          validation.cpp
  USES judge_rules judge_check)
judge_embed(testgen unit_main.cpp unit_main.py)
judge_tests(testgen SOURCES machine_test.cpp testgen_test.cpp USES judge_testgen)
