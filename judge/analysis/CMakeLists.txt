# What can be found out about a program besides its result. It knows nothing of marks.

add_subdirectory(edits)
add_subdirectory(variants)
add_subdirectory(search)
add_subdirectory(similarity)
add_subdirectory(repair)
add_subdirectory(trace)
add_subdirectory(explain)
add_subdirectory(asking)
