judge_module(course
  SOURCES answering.cpp changes.cpp contest_events.cpp course.cpp course_file.cpp course_record.cpp coursework.cpp dates.cpp
          exam_seats.cpp explaining.cpp final_marks.cpp judging.cpp own_work.cpp papers.cpp progress.cpp set_problems.cpp shown.cpp
          site_file.cpp teams.cpp term_marks.cpp transfer.cpp upgrade.cpp
  USES judge_contest judge_intake)
judge_tests(coursework SOURCES coursework_test.cpp USES judge_course)
