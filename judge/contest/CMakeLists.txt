judge_module(contest
  SOURCES accounts_file.cpp contest.cpp contest_file.cpp enrolment.cpp events.cpp host.cpp jobs.cpp password_book.cpp
          shelf.cpp snapshot.cpp standings.cpp timeline.cpp wall_clock.cpp worker.cpp
  USES judge_search judge_store judge_sheet judge_http)
judge_tests(contest SOURCES files_test.cpp standings_test.cpp USES judge_contest)
