judge_module(web_core
  SOURCES  api_body.cpp auth.cpp daily_backups.cpp drafts.cpp password_pages.cpp problem_views.cpp request_context.cpp
          responses.cpp router.cpp services.cpp session_pages.cpp task_pool.cpp throttle.cpp worker_view.cpp
  USES judge_course judge_http judge_jobs judge_people judge_report)
