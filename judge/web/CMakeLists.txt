judge_module(web
  SOURCES account_pages.cpp api_objects.cpp api_routes.cpp background.cpp boards.cpp common_pages.cpp feed.cpp gate.cpp
          gradebook.cpp live.cpp problem_pages.cpp question_pages.cpp report_pages.cpp session_pages.cpp site.cpp
          submission_pages.cpp teacher_pages.cpp views.cpp visit.cpp
  USES judge_contest judge_report judge_http)
judge_tests(web SOURCES access_test.cpp api_test.cpp browser_test.cpp classroom_test.cpp rules_test.cpp USES judge_web)
if(BUILD_TESTING)
  add_dependencies(web_test judge)
endif()

file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/site ${JUDGE_DATA_DIR}/site SYMBOLIC)
install(DIRECTORY site DESTINATION share/judge)

find_path(CODEMIRROR_DIR lib/codemirror.js PATHS /usr/share/javascript/codemirror /usr/share/nodejs/codemirror REQUIRED)
file(MAKE_DIRECTORY ${JUDGE_DATA_DIR}/codemirror)
foreach(path lib/codemirror.js lib/codemirror.css addon/edit/matchbrackets.js addon/mode/simple.js mode/clike/clike.js
             mode/go/go.js mode/javascript/javascript.js mode/pascal/pascal.js mode/python/python.js mode/rust/rust.js)
  cmake_path(GET path FILENAME name)
  file(REAL_PATH ${CODEMIRROR_DIR}/${path} real)
  file(CREATE_LINK ${real} ${JUDGE_DATA_DIR}/codemirror/${name} SYMBOLIC)
  install(FILES ${real} DESTINATION share/judge/codemirror RENAME ${name})
endforeach()
