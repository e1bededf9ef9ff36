add_subdirectory(core)
add_subdirectory(course)
add_subdirectory(contest)
add_subdirectory(lti)
add_subdirectory(hosting)

judge_tests(pages SHARDS 1 SOURCES dead_ends_test.cpp devices_test.cpp privacy_test.cpp)
if(BUILD_TESTING)
  add_dependencies(pages_test judge)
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
