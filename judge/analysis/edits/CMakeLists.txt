judge_module(edits
  SOURCES block_edits.cpp collection_edits.cpp conversions.cpp declaration_edits.cpp edit.cpp embedded_edits.cpp expression_edits.cpp
          expression_view.cpp fault.cpp format_edits.cpp mutants.cpp operand_edits.cpp pieces.cpp statement_edits.cpp
          return_edits.cpp term_edits.cpp text_edits.cpp
  USES judge_syntax)
judge_tests(edits SOURCES edits_test.cpp USES judge_edits)
