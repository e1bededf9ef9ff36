judge_module(base
  SOURCES encoding.cpp fd.cpp files.cpp hash.cpp installation.cpp moment.cpp parallel.cpp process.cpp secrets.cpp
          text.cpp unicode.cpp units.cpp written_files.cpp yaml.cpp
  USES fmt::fmt yaml-cpp::yaml-cpp Boost::filesystem PkgConfig::sodium PkgConfig::enca PkgConfig::utf8proc
       nlohmann_json::nlohmann_json Threads::Threads)
set_source_files_properties(installation.cpp PROPERTIES COMPILE_DEFINITIONS JUDGE_VERSION="${PROJECT_VERSION}")

judge_tests(base SOURCES base_test.cpp USES judge_base)
