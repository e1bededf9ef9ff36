judge_module(jobs
  SOURCES job.cpp job_id.cpp snapshot.cpp snapshot_cache.cpp worker.cpp
  USES judge_asking judge_explain judge_tables)
judge_tests(jobs SOURCES jobs_test.cpp USES judge_jobs)
