add_executable(judge
  add.cpp arguments.cpp assignment_options.cpp backup.cpp class_text.cpp copy_course.cpp copy_data.cpp
  course_host.cpp course_mirror.cpp data_folder.cpp describe.cpp doctor.cpp export.cpp gen.cpp
  grade.cpp handout.cpp import.cpp init.cpp main.cpp new.cpp offer.cpp result_text.cpp run.cpp serve.cpp
  serve_text.cpp server.cpp service.cpp session.cpp site_host.cpp strengthen.cpp stress.cpp
  submission_options.cpp templates.cpp terminal.cpp trace.cpp verify.cpp verify_text.cpp worker.cpp)
target_link_libraries(judge PRIVATE judge_web_hosting judge_formats CLI11::CLI11)
target_precompile_headers(judge REUSE_FROM judge_headers)
add_dependencies(judge judge-launcher)
install(TARGETS judge DESTINATION bin)

# The library, the example problems and the template for `judge new` are linked into the build tree and
# copied into an installation.
foreach(folder generators problems reference testdata examples)
  file(CREATE_LINK ${PROJECT_SOURCE_DIR}/${folder} ${JUDGE_DATA_DIR}/${folder} SYMBOLIC)
endforeach()
install(DIRECTORY ${PROJECT_SOURCE_DIR}/problems ${PROJECT_SOURCE_DIR}/reference ${PROJECT_SOURCE_DIR}/examples
        DESTINATION share/judge)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/generators/judge DESTINATION share/judge/generators)
file(GLOB manifests CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/testdata/*/manifest.yaml)
foreach(manifest IN LISTS manifests)
  cmake_path(GET manifest PARENT_PATH folder)
  install(FILES ${PROJECT_SOURCE_DIR}/${manifest} DESTINATION share/judge/${folder})
endforeach()

judge_tests(cli SHARDS 4
  SOURCES choosing_test.cpp class_test.cpp commands_test.cpp copies_test.cpp describing_test.cpp installed_test.cpp keeping_test.cpp packages_test.cpp pages_test.cpp
          problems_test.cpp projects_test.cpp questions_test.cpp frameworks_test.cpp banks_test.cpp reports_test.cpp rubric_test.cpp searching_test.cpp serving_test.cpp traces_test.cpp
  USES judge_edits judge_sheet judge_tables)
if(BUILD_TESTING)
  add_dependencies(cli_test judge)
  target_compile_definitions(cli_test PRIVATE JUDGE_CMAKE="${CMAKE_COMMAND}")
endif()
