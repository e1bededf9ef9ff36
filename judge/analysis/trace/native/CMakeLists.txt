# It runs in the sandbox, where there are no shared libraries.
find_library(DW_ARCHIVE libdw.a)
if(JUDGE_SANITIZE)
  add_custom_target(judge-tracer
    ${CMAKE_COMMAND} -E make_directory ${PROJECT_BINARY_DIR}/libexec/judge
    COMMAND ${CMAKE_COMMAND} -E copy_if_different ${JUDGE_PLAIN_LIBEXEC}/judge-tracer ${PROJECT_BINARY_DIR}/libexec/judge/ || true)
elseif(DW_ARCHIVE AND CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64)
  add_executable(judge-tracer containers.cpp debug_info.cpp main.cpp stopped_program.cpp values.cpp)
  target_link_libraries(judge-tracer PRIVATE nlohmann_json::nlohmann_json dw elf z)
  # Later versions of libelf need it.
  find_library(ZSTD_ARCHIVE libzstd.a)
  if(ZSTD_ARCHIVE)
    target_link_libraries(judge-tracer PRIVATE ${ZSTD_ARCHIVE})
  endif()
  target_link_options(judge-tracer PRIVATE -static -s)
  set_target_properties(judge-tracer PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/libexec/judge)
  install(TARGETS judge-tracer DESTINATION libexec/judge)
else()
  message(STATUS "C and C++ will have no traces, which need x86-64 and libdw.a")
  add_custom_target(judge-tracer)
endif()
