judge_module(toolchain
  SOURCES builder.cpp compiler.cpp driver.cpp functions.cpp harness.cpp includes.cpp java.cpp language.cpp
          locate.cpp program.cpp scripted.cpp shortcut_store.cpp sources.cpp tokens.cpp
  USES judge_sandbox judge_cache)
configure_file(languages.yaml ${JUDGE_DATA_DIR}/languages.yaml COPYONLY)
install(FILES languages.yaml DESTINATION share/judge)

judge_tests(toolchain SOURCES toolchain_test.cpp USES judge_toolchain)
