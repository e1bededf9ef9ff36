judge_module(tables
  SOURCES course_tables.cpp drafts.cpp exam_tables.cpp marking_tables.cpp migrations.cpp packed.cpp
          people_tables.cpp queue.cpp schema.cpp store.cpp
  USES judge_check judge_sql ZLIB::ZLIB)
judge_tests(tables SOURCES store_test.cpp USES judge_tables)
