judge_module(report SOURCES result_json.cpp USES judge_grade nlohmann_json::nlohmann_json)
