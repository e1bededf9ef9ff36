# The benchmarks use these too.
add_library(judge_services STATIC client.cpp eventually.cpp fake_clock.cpp postgres_server.cpp service.cpp)
target_link_libraries(judge_services PUBLIC judge_archive judge_http)
target_include_directories(judge_services PUBLIC ..)

if(BUILD_TESTING)
  add_library(judge_testing STATIC browser.cpp testing.cpp)
  target_link_libraries(judge_testing PUBLIC judge_services GTest::gmock)
  target_compile_options(judge_testing PRIVATE -O0)
  add_library(judge_mock_platform STATIC mock_platform.cpp)
  target_link_libraries(judge_mock_platform PUBLIC judge_lti judge_markup judge_services)
  target_compile_options(judge_mock_platform PRIVATE -O0)
endif()
