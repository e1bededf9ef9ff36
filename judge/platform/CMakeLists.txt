# Files, text, archives, sheets, HTTP, LTI and SQL. It knows nothing of judging.

add_subdirectory(base)
add_subdirectory(cache)
add_subdirectory(archive)
add_subdirectory(sheet)
add_subdirectory(markup)
add_subdirectory(http)
add_subdirectory(lti)
add_subdirectory(sql)
