judge_module(formats
  SOURCES catalogue.cpp coderunner.cpp export.cpp export_fps.cpp export_hydro.cpp export_kattis.cpp export_luogu.cpp
          format_table.cpp fps.cpp hustoj.cpp hydro.cpp import.cpp kattis.cpp kattis_solutions.cpp kattis_tests.cpp
          lemon.cpp luogu.cpp moodle_questions.cpp native_draft.cpp native_writer.cpp polygon.cpp question_sheet.cpp
          reading.cpp vpl.cpp xml.cpp
  USES judge_problem judge_archive judge_markup judge_sheet nlohmann_json::nlohmann_json pugixml::pugixml)
judge_embed(formats vpl_checker.cpp)
judge_tests(formats SOURCES formats_test.cpp USES judge_formats)

file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/exported ${JUDGE_DATA_DIR}/exported SYMBOLIC)
install(DIRECTORY exported DESTINATION share/judge)
