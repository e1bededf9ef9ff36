judge_module(authoring
  SOURCES activity_editor.cpp check_findings.cpp class_list.cpp form.cpp input_examples.cpp next_year.cpp
          problem_editor.cpp
          question_editor.cpp saving.cpp strength_basis.cpp unapplied.cpp yaml_text.cpp
  USES judge_course)
judge_tests(authoring SOURCES authoring_test.cpp USES judge_authoring)
