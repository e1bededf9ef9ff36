# The benchmarks use it too.
add_library(judge_postgres_server STATIC postgres_server.cpp)
target_link_libraries(judge_postgres_server PUBLIC judge_base)

if(BUILD_TESTING)
  add_library(judge_testing STATIC browser.cpp testing.cpp)
  target_link_libraries(judge_testing PUBLIC judge_postgres_server GTest::gmock)
  target_compile_options(judge_testing PRIVATE -O0)
endif()
