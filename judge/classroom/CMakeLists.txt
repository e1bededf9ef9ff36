judge_module(classroom
  SOURCES assignment.cpp attempts.cpp class_root.cpp copies.cpp deadline.cpp download.cpp gradebook.cpp judging.cpp
          mapping.cpp marks.cpp mistakes.cpp names.cpp platform.cpp programs.cpp roster.cpp roster_index.cpp rulings.cpp
          student_finder.cpp task_finder.cpp
  USES judge_search judge_similarity judge_sheet)
judge_tests(classroom SOURCES mapping_test.cpp marks_test.cpp ownership_test.cpp sheets_test.cpp USES judge_classroom)
