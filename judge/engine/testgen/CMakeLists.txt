judge_module(testgen
  SOURCES call_literals.cpp call_shapes.cpp call_sources.cpp calls.cpp hidden_bodies.cpp interaction.cpp junit_sources.cpp
          machine.cpp manifest.cpp optional_tools.cpp own_main.cpp problem_description.cpp problem_programs.cpp problem_tools.cpp
          project_sources.cpp solution_run.cpp test_data.cpp test_file.cpp test_maker.cpp unit_build.cpp unit_run.cpp
          unit_sources.cpp validation.cpp
  USES judge_rules judge_check)
judge_embed(testgen call_values.c JudgeValues.java judge_units/Framework.java judge_units/JUnit4.java
            judge_units/JUnit5.java judge_units/UnitMain.java unit_frameworks.py unit_main.cpp unit_main.py)
judge_tests(testgen SOURCES call_shapes_test.cpp machine_test.cpp testgen_test.cpp USES judge_testgen)
target_include_directories(judge_testgen PRIVATE ${PROJECT_SOURCE_DIR}/generators)
