add_custom_command(OUTPUT judge.1.gz
  COMMAND ${PYTHON} ${CMAKE_CURRENT_SOURCE_DIR}/manual.py $<TARGET_FILE:judge> judge.1.gz
  DEPENDS judge manual.py)
add_custom_target(manual DEPENDS judge.1.gz)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/judge.1.gz DESTINATION share/man/man1 OPTIONAL)
install(FILES completion.bash DESTINATION share/bash-completion/completions RENAME judge)
install(FILES judge-worker.service DESTINATION share/doc/judge/examples)
install(FILES ${PROJECT_SOURCE_DIR}/README.md DESTINATION share/doc/judge)
install(FILES ${PROJECT_SOURCE_DIR}/LICENSE DESTINATION share/doc/judge RENAME copyright)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs DESTINATION share/doc/judge)
install(FILES ${PROJECT_SOURCE_DIR}/CHANGELOG.md DESTINATION share/doc/judge)
# An installation has copies of these two.
foreach(library katex codemirror)
  install(FILES /usr/share/doc/libjs-${library}/copyright DESTINATION share/doc/judge RENAME copyright.${library} OPTIONAL)
endforeach()

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The judge developers")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "generate tests, grade programs and host classroom contests")
set(CPACK_PACKAGE_DESCRIPTION "A grading harness for programming teachers, which runs students' programs
in a sandbox and needs no root, daemon or network.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION education)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# The example problems are built and checked with these.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "ca-certificates, g++, gcc, python3, tzdata")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "binutils-gold | mold, libgtest-dev, libgmock-dev, make")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS
    "cmake, default-jdk-headless, fp-compiler, golang-go, junit4, junit5, nodejs, postgresql, pypy3, python3-pytest, rustc")
include(CPack)
