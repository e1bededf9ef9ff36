add_executable(judge-bench bench.cpp class_bench.cpp engine_bench.cpp search_bench.cpp)
target_link_libraries(judge-bench PRIVATE judge_check)
add_dependencies(judge-bench judge)

add_executable(judge-rank rank.cpp)
target_link_libraries(judge-rank PRIVATE judge_similarity)
