judge_module(toolchain
  SOURCES arrangement.cpp builder.cpp c_layout.cpp compiler.cpp driver.cpp forked_compiler.cpp harness.cpp
          includes.cpp java.cpp java_layout.cpp language.cpp locate.cpp mentions.cpp module_layout.cpp program.cpp
          project_build.cpp scripted.cpp shortcut_store.cpp sources.cpp submission.cpp symbols.cpp warm_compilers.cpp
  USES judge_sandbox judge_cache judge_syntax)
judge_embed(toolchain CompilerServer.java quiet_import.py)
configure_file(languages.yaml ${JUDGE_DATA_DIR}/languages.yaml COPYONLY)
install(FILES languages.yaml DESTINATION share/judge)

judge_tests(toolchain SOURCES toolchain_test.cpp warm_start_test.cpp USES judge_toolchain)
