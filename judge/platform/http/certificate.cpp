#include "http/certificate.hpp"

#include <fmt/format.h>

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/hash.hpp"

namespace judge::http {
namespace {

using TlsContext = boost::asio::ssl::context;

TlsContext context_for(const TlsFiles& files) {
  TlsContext context(TlsContext::tls_server);
  SSL_CTX_set_min_proto_version(context.native_handle(), TLS1_2_VERSION);
  // OpenSSL would ask the terminal for a key's passphrase.
  context.set_password_callback([](std::size_t, TlsContext::password_purpose) { return std::string(); });
  const std::string chain = read_file(files.certificate, mebibytes(1));
  const std::string key = read_file(files.key, mebibytes(1));
  boost::system::error_code error;
  std::ignore = context.use_certificate_chain(boost::asio::buffer(chain), error);
  if (error) throw InputError(files.certificate.string() + " is not a certificate in PEM form");
  std::ignore = context.use_private_key(boost::asio::buffer(key), TlsContext::pem, error);
  if (error || SSL_CTX_check_private_key(context.native_handle()) != 1)
    throw InputError(fmt::format("{} is not the key of {}, in PEM form and with no passphrase",
                                 files.key.string(), files.certificate.string()));
  return context;
}

}  // namespace

Certificate::Certificate(TlsFiles files) : files_(std::move(files)) {
  renew();
}

void Certificate::renew() {
  const std::string stamp = checksum(read_or_empty(files_.certificate) + read_or_empty(files_.key));
  if (std::exchange(stamp_, stamp) != stamp) context_ = context_for(files_);
}

}  // namespace judge::http
