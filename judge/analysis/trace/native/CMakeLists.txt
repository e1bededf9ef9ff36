# It runs in the sandbox, which shows it the system's libraries as it does an interpreter.
pkg_check_modules(libdw IMPORTED_TARGET libdw)
if(JUDGE_SANITIZE)
  add_custom_target(judge-tracer
    ${CMAKE_COMMAND} -E make_directory ${PROJECT_BINARY_DIR}/libexec/judge
    COMMAND ${CMAKE_COMMAND} -E copy_if_different ${JUDGE_PLAIN_LIBEXEC}/judge-tracer ${PROJECT_BINARY_DIR}/libexec/judge/ || true)
elseif(libdw_FOUND AND CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64)
  add_executable(judge-tracer containers.cpp debug_info.cpp main.cpp stopped_program.cpp values.cpp)
  target_link_libraries(judge-tracer PRIVATE nlohmann_json::nlohmann_json PkgConfig::libdw)
  target_link_options(judge-tracer PRIVATE -static-libstdc++ -static-libgcc -s)
  set_target_properties(judge-tracer PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/libexec/judge)
  install(TARGETS judge-tracer DESTINATION libexec/judge)
else()
  message(STATUS "C and C++ will have no traces, which need x86-64 and libdw")
  add_custom_target(judge-tracer)
endif()
