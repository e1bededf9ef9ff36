add_executable(judge-bench bench.cpp engine_bench.cpp search_bench.cpp)
target_link_libraries(judge-bench PRIVATE judge_check)
add_dependencies(judge-bench judge)
