judge_module(store
  SOURCES course_tables.cpp database.cpp drafts.cpp exam_tables.cpp marking_tables.cpp postgres.cpp queue.cpp schema.cpp sqlite.cpp store.cpp
  USES judge_base SQLite::SQLite3 PkgConfig::libpq)
judge_tests(store SOURCES sqlite_test.cpp store_test.cpp USES judge_store SQLite::SQLite3)
