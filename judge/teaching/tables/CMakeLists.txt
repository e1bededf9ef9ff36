judge_module(tables
  SOURCES course_tables.cpp drafts.cpp exam_tables.cpp marking_tables.cpp migrations.cpp notice_tables.cpp packed.cpp
          people_tables.cpp platform_tables.cpp queue.cpp schema.cpp site_tables.cpp store.cpp
  USES judge_check judge_lti judge_sql ZLIB::ZLIB)
judge_tests(tables SOURCES store_test.cpp USES judge_tables)
