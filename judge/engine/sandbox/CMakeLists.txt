judge_module(sandbox
  SOURCES box.cpp box_pool.cpp cgroup_parent.cpp channel.cpp host.cpp isolation.cpp syscall_filter.cpp
  USES judge_base PkgConfig::seccomp)

if(JUDGE_SANITIZE)
  # The sanitizers' memory would count towards every run.
  add_custom_target(judge-launcher
    ${CMAKE_COMMAND} -E make_directory ${PROJECT_BINARY_DIR}/libexec/judge
    COMMAND ${CMAKE_COMMAND} -E copy_if_different ${JUDGE_PLAIN_LIBEXEC}/judge-launcher ${JUDGE_PLAIN_LIBEXEC}/judge-fork-hook.so
      ${PROJECT_BINARY_DIR}/libexec/judge/)
else()
  # A run's peak memory starts from its parent's, so the launcher loads no library but libc.
  add_executable(judge-launcher
    launcher/cgroup.cpp launcher/endless_loop.cpp launcher/executable.cpp launcher/fork_servers.cpp
    launcher/keeper.cpp launcher/landlock.cpp launcher/main.cpp launcher/owned_folder.cpp
    launcher/process_tree.cpp launcher/root.cpp launcher/scratch.cpp launcher/spawn.cpp launcher/supervisor.cpp
    launcher/temporary_files.cpp launcher/usage.cpp)
  target_link_libraries(judge-launcher PRIVATE judge_sandbox)
  target_link_options(judge-launcher PRIVATE -static-libstdc++ -static-libgcc LINKER:--as-needed,-z,now)
  set_target_properties(judge-launcher PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/libexec/judge)
  add_subdirectory(hook)
  add_dependencies(judge-launcher judge_fork_hook)
  install(TARGETS judge-launcher DESTINATION libexec/judge)
endif()

judge_tests(sandbox SOURCES containment_test.cpp limits_test.cpp reuse_test.cpp USES judge_sandbox)
if(BUILD_TESTING)
  # The misbehaving program is test data: it is built plainly, and is not linted.
  add_custom_command(OUTPUT ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/misbehave
    COMMAND gcc -O1 -w -static -pthread ${CMAKE_CURRENT_SOURCE_DIR}/misbehave.c
            -o ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/misbehave
    DEPENDS misbehave.c)
  target_sources(sandbox_test PRIVATE ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/misbehave)
endif()
