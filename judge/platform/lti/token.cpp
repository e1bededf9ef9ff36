#include "lti/token.hpp"

#include <openssl/core_names.h>
#include <openssl/err.h>
#include <openssl/param_build.h>
#include <openssl/pem.h>

#include "base/finally.hpp"
#include "base/hash.hpp"

namespace judge::lti {
namespace {

constexpr int kKeyBits = 2048;

template <class Object, class Free>
auto owned(Object* object, Free* release) {
  if (object == nullptr) throw Error("OpenSSL failed");
  return std::unique_ptr<Object, Free*>(object, release);
}

const unsigned char* unsigned_bytes(std::string_view bytes) {
  return reinterpret_cast<const unsigned char*>(bytes.begin());
}

std::string to_url_base64(std::string_view bytes) {
  return replace_all(replace_all(replace_all(to_base64(bytes), "+", "-"), "/", "_"), "=", "");
}

std::string from_url_base64(const std::string& text) {
  return from_base64(replace_all(replace_all(text, "-", "+"), "_", "/")).value_or("");
}

std::string pem_written_by(const std::function<int(BIO*)>& write) {
  const auto memory = owned(BIO_new(BIO_s_mem()), BIO_free);
  if (write(memory.get()) != 1) throw Error("cannot write a key");
  char* text = nullptr;
  const long size = BIO_get_mem_data(memory.get(), &text);
  return {text, static_cast<std::size_t>(size)};
}

std::string number_of(const EVP_PKEY* key, const char* name) {
  BIGNUM* found = nullptr;
  EVP_PKEY_get_bn_param(key, name, &found);
  const auto number = owned(found, BN_free);
  std::string bytes(static_cast<std::size_t>(BN_num_bytes(found)), '\0');
  BN_bn2bin(found, reinterpret_cast<unsigned char*>(bytes.data()));
  return to_url_base64(bytes);
}

/// Null unless it is a sound RSA key.
std::shared_ptr<EVP_PKEY> public_key_of(const Json& jwk) {
  const auto number = [&](const char* name) {
    const std::string bytes = from_url_base64(text_in(jwk, name));
    return owned(BN_bin2bn(unsigned_bytes(bytes), static_cast<int>(bytes.size()), nullptr), BN_free);
  };
  const auto modulus = number("n");
  const auto exponent = number("e");
  if (text_in(jwk, "kty") != "RSA" || BN_num_bits(modulus.get()) < kKeyBits) return nullptr;
  const auto builder = owned(OSSL_PARAM_BLD_new(), OSSL_PARAM_BLD_free);
  OSSL_PARAM_BLD_push_BN(builder.get(), OSSL_PKEY_PARAM_RSA_N, modulus.get());
  OSSL_PARAM_BLD_push_BN(builder.get(), OSSL_PKEY_PARAM_RSA_E, exponent.get());
  const auto parameters = owned(OSSL_PARAM_BLD_to_param(builder.get()), OSSL_PARAM_free);
  const auto context = owned(EVP_PKEY_CTX_new_from_name(nullptr, "RSA", nullptr), EVP_PKEY_CTX_free);
  EVP_PKEY* key = nullptr;
  EVP_PKEY_fromdata_init(context.get());
  EVP_PKEY_fromdata(context.get(), &key, EVP_PKEY_PUBLIC_KEY, parameters.get());
  return {key, EVP_PKEY_free};
}

}  // namespace

SigningKey SigningKey::generate() {
  SigningKey made;
  made.key_ = owned(EVP_RSA_gen(kKeyBits), EVP_PKEY_free);
  return made;
}

SigningKey::SigningKey(const std::string& private_pem) {
  const auto text = owned(BIO_new_mem_buf(private_pem.c_str(), -1), BIO_free);
  key_ = owned(PEM_read_bio_PrivateKey(text.get(), nullptr, nullptr, nullptr), EVP_PKEY_free);
}

std::string SigningKey::private_pem() const {
  return pem_written_by([&](BIO* out) {
    return PEM_write_bio_PrivateKey(out, key_.get(), nullptr, nullptr, 0, nullptr, nullptr);
  });
}

std::string SigningKey::public_pem() const {
  return pem_written_by([&](BIO* out) { return PEM_write_bio_PUBKEY(out, key_.get()); });
}

Json SigningKey::jwk() const {
  const std::string modulus = number_of(key_.get(), OSSL_PKEY_PARAM_RSA_N);
  return {{"kty", "RSA"}, {"alg", "RS256"},
          {"use", "sig"}, {"kid", sha256(modulus).substr(0, 16)},
          {"n", modulus}, {"e", number_of(key_.get(), OSSL_PKEY_PARAM_RSA_E)}};
}

std::string SigningKey::sign(const Json& claims) const {
  const Json header{{"alg", "RS256"}, {"typ", "JWT"}, {"kid", jwk()["kid"]}};
  const std::string text = to_url_base64(header.dump()) + "." +
                           to_url_base64(claims.dump(-1, ' ', false, Json::error_handler_t::replace));
  const auto context = owned(EVP_MD_CTX_new(), EVP_MD_CTX_free);
  auto size = static_cast<std::size_t>(EVP_PKEY_get_size(key_.get()));
  std::string signature(size, '\0');
  if (EVP_DigestSignInit(context.get(), nullptr, EVP_sha256(), nullptr, key_.get()) != 1 ||
      EVP_DigestSign(context.get(), reinterpret_cast<unsigned char*>(signature.data()), &size,
                     unsigned_bytes(text), text.size()) != 1)
    throw Error("cannot sign a token");
  return text + "." + to_url_base64(signature);
}

std::optional<Token> Token::parse(std::string_view text) {
  const Strings parts = split(text, ".");
  if (parts.size() != 3) return std::nullopt;
  Token token{parse_json(from_url_base64(parts[0])), parse_json(from_url_base64(parts[1])),
              parts[0] + "." + parts[1], from_url_base64(parts[2])};
  return token.header.is_object() && token.claims.is_object() ? std::optional(std::move(token))
                                                              : std::nullopt;
}

bool Token::is_signed_by(const Json& key_set) const {
  // An error that was left in the thread's queue would fail its next use of TLS.
  const Finally tidy(ERR_clear_error);
  const auto has_signed = [&](const Json& jwk) {
    const std::shared_ptr<EVP_PKEY> key = public_key_of(jwk);
    const auto context = owned(EVP_MD_CTX_new(), EVP_MD_CTX_free);
    return key && EVP_DigestVerifyInit(context.get(), nullptr, EVP_sha256(), nullptr, key.get()) == 1 &&
           EVP_DigestVerify(context.get(), unsigned_bytes(signature), signature.size(),
                            unsigned_bytes(signed_part), signed_part.size()) == 1;
  };
  const Json& keys = field_in(key_set, "keys");
  return text_in(header, "alg") == "RS256" && std::any_of(keys.begin(), keys.end(), has_signed);
}

}  // namespace judge::lti
