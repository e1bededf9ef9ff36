judge_module(similarity FAST SOURCES features.cpp ranking.cpp USES judge_toolchain)
judge_tests(similarity SOURCES similarity_test.cpp USES judge_similarity)
