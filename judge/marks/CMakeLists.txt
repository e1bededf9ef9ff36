judge_module(marks
  SOURCES assignment.cpp deadline.cpp late_days.cpp lateness.cpp mark_sheet.cpp result_summary.cpp
  USES judge_grade)
judge_tests(marks SOURCES marks_test.cpp USES judge_marks)
