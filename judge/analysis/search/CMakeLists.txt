judge_module(search
  SOURCES audit.cpp breeder.cpp choice.cpp draw_edits.cpp draws.cpp exploration.cpp growth.cpp guide.cpp
          hidden_tests.cpp hunt.cpp input_pool.cpp input_source.cpp input_traits.cpp known_inputs.cpp mutant_trials.cpp numbers.cpp
          rounding.cpp run_traits.cpp selection.cpp shrink.cpp shrink_record.cpp shrink_text.cpp strengthen.cpp stress.cpp study.cpp
          subject.cpp tricks.cpp
  USES judge_variants)
# The record of a generator's draws is defined once, in the authors' library.
target_include_directories(judge_search PUBLIC ${PROJECT_SOURCE_DIR}/generators)

judge_tests(search SOURCES shrink_test.cpp USES judge_search)
