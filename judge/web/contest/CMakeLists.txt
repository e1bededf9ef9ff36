judge_module(web_contest
  SOURCES account_pages.cpp api_objects.cpp api_routes.cpp app.cpp feed.cpp live_updates.cpp marks_report.cpp
          problem_pages.cpp question_pages.cpp report_pages.cpp request.cpp scoreboard_pages.cpp scoreboards.cpp site.cpp
          submission_pages.cpp teacher_pages.cpp views.cpp
  USES judge_contest judge_web_core)
judge_tests(web SHARDS 2 SOURCES access_test.cpp api_test.cpp feed_test.cpp rules_test.cpp USES judge_web_contest)
judge_tests(browser SHARDS 1 SOURCES browser_test.cpp whole_class_test.cpp)
if(BUILD_TESTING)
  add_dependencies(web_test judge)
  add_dependencies(browser_test judge)
endif()
