judge_module(web_course
  SOURCES account_pages.cpp activity_editor_pages.cpp analysis_pages.cpp announcements.cpp answer_pages.cpp answer_work.cpp
          api_routes.cpp app.cpp bank_search.cpp change_pages.cpp change_views.cpp
          class_pages.cpp copy_pages.cpp copy_reports.cpp date_pages.cpp editing.cpp exam_gate.cpp exam_pages.cpp
          gradebook_pages.cpp hand_in.cpp hand_in_tree.cpp hand_marks.cpp judge_errors.cpp live_stream.cpp marked_work.cpp
          marking_overview.cpp marking_pages.cpp marks_report.cpp missed_tests.cpp offer_pages.cpp
          open_problem.cpp opening.cpp paper_pages.cpp practice_pages.cpp problem_checks.cpp question_editor_pages.cpp
          problem_copies.cpp problem_editor_pages.cpp problem_list_pages.cpp problem_pages.cpp remarks.cpp help_threads.cpp request.cpp
          courier.cpp newcomers.cpp platform_pages.cpp student_pages.cpp submission_pages.cpp term_pages.cpp
          transfer_pages.cpp views.cpp
  USES judge_authoring judge_formats judge_web_core)
judge_tests(course SHARDS 2 SOURCES access_test.cpp applying_test.cpp backup_test.cpp changes_test.cpp copies_test.cpp editing_test.cpp exam_test.cpp hand_in_test.cpp
  keeping_test.cpp marking_test.cpp marks_test.cpp USES judge_web_contest)
judge_tests(term SHARDS 1 SOURCES contest_marking_test.cpp exercises_test.cpp judge_errors_test.cpp leap_year_test.cpp
  stages_test.cpp teaching_test.cpp teams_test.cpp term_test.cpp traces_test.cpp USES judge_tables)
judge_tests(questions SHARDS 1 SOURCES answers_test.cpp papers_test.cpp whole_exam_test.cpp)
if(BUILD_TESTING)
  add_dependencies(questions_test judge)
  add_dependencies(course_test judge)
  add_dependencies(term_test judge)
endif()
