#pragma once

#include "lti/platform.hpp"

namespace judge::lti {

/// Where a platform reaches the tool.
struct ToolAddresses {
  std::string login;
  std::string launch;
  std::string keys;
};

/// LTI's Dynamic Registration, for a platform that has sent its administrator here with these two values.
/// The result has no private key. Throws Error.
Platform register_tool(const std::string& configuration_url, const std::string& registration_token,
                       const std::string& tool_name, const ToolAddresses& tool);

}  // namespace judge::lti
