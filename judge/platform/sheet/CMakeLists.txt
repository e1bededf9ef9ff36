judge_module(sheet
  SOURCES csv.cpp docx.cpp number_format.cpp sheet.cpp table.cpp xlsx_editor.cpp xlsx_package.cpp xlsx_reader.cpp xlsx_writer.cpp
  USES judge_archive libcsv pugixml::pugixml libxlsxwriter)
judge_tests(sheet SOURCES sheet_test.cpp USES judge_sheet pugixml::pugixml)
