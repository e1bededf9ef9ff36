add_test(NAME harmless COMMAND ${PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/harmless.py $<TARGET_FILE:judge> --count 20)
set_tests_properties(harmless PROPERTIES TIMEOUT 1500 COST 100)
