#include "http/caller.hpp"

#include <curl/curl.h>
#include <fmt/format.h>

#include <array>

#include "base/process.hpp"

namespace judge::http {
namespace {

constexpr long kCallSeconds = 20;
constexpr Bytes kLargestAnswer = mebibytes(16);

std::size_t take_body(const char* bytes, std::size_t /*one*/, std::size_t count, Answer* answer) {
  answer->body.append(bytes, count);
  return answer->body.size() > kLargestAnswer.size() ? 0 : count;
}

std::size_t take_header(const char* bytes, std::size_t /*one*/, std::size_t count, Answer* answer) {
  const std::string_view line(bytes, count);
  if (const std::size_t colon = line.find(':'); colon != std::string_view::npos) {
    std::string& value = answer->headers[lowercase(line.substr(0, colon))];
    value += fmt::format("{}{}", value.empty() ? "" : ", ", trim(line.substr(colon + 1)));
  }
  return count;
}

}  // namespace

Answer Caller::call(const Request& request) {
  static const CURLcode started = curl_global_init(CURL_GLOBAL_DEFAULT);
  if (!handle_ && started == CURLE_OK) handle_.reset(curl_easy_init(), curl_easy_cleanup);
  if (!is_web_address(request.target)) throw Unreachable(in_quotes(request.target) + " is not a web address");
  CURL* const curl = handle_.get();
  curl_easy_reset(curl);
  std::unique_ptr<curl_slist, void (*)(curl_slist*)> headers(curl_slist_append(nullptr, "Expect:"),
                                                             curl_slist_free_all);
  for (const auto& [name, value] : request.headers)
    curl_slist_append(headers.get(), fmt::format("{}: {}", name, trim(first_line(value))).c_str());
  Answer answer;
  std::array<char, CURL_ERROR_SIZE> error{};
  curl_easy_setopt(curl, CURLOPT_URL, request.target.c_str());
  curl_easy_setopt(curl, CURLOPT_HTTPHEADER, headers.get());
  curl_easy_setopt(curl, CURLOPT_USERAGENT, "judge");
  curl_easy_setopt(curl, CURLOPT_TIMEOUT, kCallSeconds);
  curl_easy_setopt(curl, CURLOPT_NOSIGNAL, 1L);
  curl_easy_setopt(curl, CURLOPT_ERRORBUFFER, error.data());
  curl_easy_setopt(curl, CURLOPT_WRITEFUNCTION, take_body);
  curl_easy_setopt(curl, CURLOPT_WRITEDATA, &answer);
  curl_easy_setopt(curl, CURLOPT_HEADERFUNCTION, take_header);
  curl_easy_setopt(curl, CURLOPT_HEADERDATA, &answer);
  if (request.method == "POST") curl_easy_setopt(curl, CURLOPT_POSTFIELDS, request.body.c_str());
  if (const std::string trusted = environment_variable("SSL_CERT_FILE"); !trusted.empty())
    curl_easy_setopt(curl, CURLOPT_CAINFO, trusted.c_str());
  if (const CURLcode result = curl_easy_perform(curl); result != CURLE_OK)
    throw Unreachable(origin_of(request.target) + ": " +
                      (error[0] == '\0' ? curl_easy_strerror(result) : error.data()));
  long status = 0;
  curl_easy_getinfo(curl, CURLINFO_RESPONSE_CODE, &status);
  answer.status = static_cast<int>(status);
  return answer;
}

bool is_web_address(const std::string& url) {
  return !origin_of(url).empty();
}

std::string origin_of(const std::string& url) {
  const std::unique_ptr<CURLU, void (*)(CURLU*)> parsed(curl_url(), curl_url_cleanup);
  if (!(url.starts_with("https://") || url.starts_with("http://")) ||
      curl_url_set(parsed.get(), CURLUPART_URL, url.c_str(), CURLU_DISALLOW_USER) != CURLUE_OK)
    return "";
  return url.substr(0, url.find_first_of("/?#", url.find("//") + 2));
}

std::string with_query(const std::string& url, const Fields& more) {
  return url + (has_text(url, "?") ? "&" : "?") + encode_form(more);
}

}  // namespace judge::http
