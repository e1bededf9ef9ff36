# It is loaded into interpreters and compilers, so it brings no library with it.
add_library(judge_fork_hook MODULE fork_hook.cpp python_script.cpp)
judge_embed(fork_hook quick_exit.py)
target_include_directories(judge_fork_hook PRIVATE ../..)
target_compile_options(judge_fork_hook PRIVATE -fno-exceptions -U_FORTIFY_SOURCE)
target_link_options(judge_fork_hook PRIVATE -static-libstdc++ -static-libgcc LINKER:--as-needed,-z,now,--exclude-libs,ALL)
set_target_properties(judge_fork_hook PROPERTIES
  PREFIX "" OUTPUT_NAME judge-fork-hook LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/libexec/judge)
install(TARGETS judge_fork_hook DESTINATION libexec/judge)
