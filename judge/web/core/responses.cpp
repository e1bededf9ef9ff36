#include "web/core/responses.hpp"

#include "base/hash.hpp"

namespace judge::web {

std::string to_text(const Json& json) {
  return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

Response json_response(std::string text, int status) {
  return {status, "application/json", http::body_of(std::move(text))};
}

Response download(const std::string& name, std::string bytes, const std::string& type) {
  return {200,
          type,
          http::body_of(std::move(bytes)),
          {{"Content-Disposition", "attachment; filename*=UTF-8''" + percent_encoded(name)}}};
}

Response download_by_script(const std::string& name, std::string_view bytes, const std::string& notice) {
  return json_response(to_text({{"file", name}, {"data", to_base64(bytes)}, {"message", notice}}));
}

void refuse_as_missing() {
  throw Refusal(Refusal::Kind::missing, tr("There is nothing here."));
}

}  // namespace judge::web
