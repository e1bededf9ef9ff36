judge_module(lti SOURCES json_fields.cpp launch.cpp registration.cpp services.cpp token.cpp
  USES judge_http nlohmann_json::nlohmann_json OpenSSL::Crypto)
