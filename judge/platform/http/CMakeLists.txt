judge_module(http FAST SOURCES body_budget.cpp caller.cpp certificate.cpp message.cpp network.cpp server.cpp
  USES judge_base Boost::headers CURL::libcurl OpenSSL::SSL ZLIB::ZLIB)
judge_tests(http SOURCES server_test.cpp uploads_test.cpp USES judge_http)
