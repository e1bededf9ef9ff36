judge_module(variants
  SOURCES editable_submission.cpp lenient_java.cpp probes.cpp schema.cpp variant_builds.cpp variants.cpp
  USES judge_edits judge_grade)
judge_embed(variants rewinding.c variant_driver.c variant_driver.py VariantDriver.java)
judge_tests(variants SOURCES probes_test.cpp USES judge_variants)
