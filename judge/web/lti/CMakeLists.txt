judge_module(web_lti SOURCES joining.cpp launch_pages.cpp launchpad.cpp registration_pages.cpp USES judge_web_contest)
