judge_module(search
  SOURCES audit.cpp diagnostics.cpp examiner.cpp explain.cpp input_pool.cpp input_source.cpp mutate.cpp output_slips.cpp 
          secrets.cpp shrink.cpp shrink_record.cpp
          shrink_text.cpp source_slips.cpp strengthen.cpp stress.cpp
  USES judge_grade)
# The record of a generator's draws is defined once, in the authors' library.
target_include_directories(judge_search PUBLIC ${PROJECT_SOURCE_DIR}/generators)

judge_tests(search SOURCES explain_test.cpp mutate_test.cpp shrink_test.cpp USES judge_search)
