judge_module(classroom
  SOURCES assignment.cpp attempts.cpp copies.cpp download.cpp gradebook.cpp judging.cpp mapping.cpp marks.cpp
          mistakes.cpp names.cpp platform.cpp programs.cpp roster.cpp student_finder.cpp task_finder.cpp
  USES judge_search judge_similarity judge_archive)
judge_tests(classroom SOURCES mapping_test.cpp marks_test.cpp sheets_test.cpp USES judge_classroom)
