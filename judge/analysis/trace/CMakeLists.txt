add_subdirectory(native)
judge_module(trace SOURCES recording.cpp traced_program.cpp wrong_step.cpp USES judge_grade)
judge_embed(trace trace_runtime.c trace_main.py judge_tracer/Loader.java judge_tracer/Tracer.java judge_tracer/Values.java)
add_dependencies(judge_trace judge-tracer)
