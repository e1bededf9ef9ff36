add_executable(judge-bench
  bench.cpp class_bench.cpp contest_bench.cpp course_bench.cpp engine_bench.cpp explaining_bench.cpp
  explanation_cost_bench.cpp live_contest.cpp papers_bench.cpp rush_bench.cpp search_bench.cpp shortcuts_bench.cpp
  site_bench.cpp small_class.cpp small_class_bench.cpp waits_bench.cpp workers_bench.cpp)
target_link_libraries(judge-bench PRIVATE judge_course judge_services)
add_dependencies(judge-bench judge)

add_executable(judge-rank rank.cpp)
target_link_libraries(judge-rank PRIVATE judge_similarity)

add_executable(judge-replay replay.cpp)
target_link_libraries(judge-replay PRIVATE judge_contest)

add_executable(judge-infer infer.cpp)
target_link_libraries(judge-infer PRIVATE judge_search judge_formats)

add_executable(judge-ask ask.cpp)
target_link_libraries(judge-ask PRIVATE judge_asking judge_formats)
