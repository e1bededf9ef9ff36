judge_module(report
  SOURCES advice.cpp answer_form.cpp changes.cpp class_copies.cpp class_json.cpp class_page.cpp class_report.cpp class_sheets.cpp
          copies.cpp disclosure.cpp draw_comparison.cpp file_uses.cpp handout.cpp lessons.cpp listing.cpp missed_inputs.cpp mistakes.cpp read_programs.cpp
          result_json.cpp result_view.cpp results_folder.cpp rules_view.cpp sample_view.cpp statement.cpp student_page.cpp
          trace_view.cpp view.cpp
  USES judge_intake judge_markup judge_similarity)
judge_tests(report SOURCES mistakes_test.cpp USES judge_report)

file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/templates ${JUDGE_DATA_DIR}/templates SYMBOLIC)
install(DIRECTORY templates DESTINATION share/judge)
file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/lessons.yaml ${JUDGE_DATA_DIR}/lessons.yaml SYMBOLIC)
install(FILES lessons.yaml DESTINATION share/judge)

find_path(KATEX_DIR katex.min.css PATHS /usr/share/javascript/katex /usr/share/katex REQUIRED)
file(CREATE_LINK ${KATEX_DIR} ${JUDGE_DATA_DIR}/katex SYMBOLIC)
file(GLOB katex_fonts RELATIVE ${KATEX_DIR} ${KATEX_DIR}/fonts/*.woff2)
foreach(name katex.min.css katex.min.js ${katex_fonts})
  # Debian's are links, which would lead nowhere from an installation.
  file(REAL_PATH ${KATEX_DIR}/${name} real)
  install(FILES ${real} DESTINATION share/judge/katex RENAME ${name})
endforeach()
