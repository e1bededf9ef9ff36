judge_module(web_core
  SOURCES auth.cpp request_context.cpp responses.cpp router.cpp services.cpp session_pages.cpp task_pool.cpp throttle.cpp
  USES judge_http judge_people judge_report)
