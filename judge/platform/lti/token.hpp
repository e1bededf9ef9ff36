#pragma once

// JSON Web Tokens that are signed with RS256, which is what LTI 1.3 requires.

#include "lti/json_fields.hpp"

struct evp_pkey_st;

namespace judge::lti {

/// A private RSA key. Threads may share one. Methods throw Error.
class SigningKey {
 public:
  static SigningKey generate();
  explicit SigningKey(const std::string& private_pem);

  std::string private_pem() const;
  std::string public_pem() const;
  /// The public key as a JWK, with the `kid`, `alg` and `use` that some platforms insist on.
  Json jwk() const;
  std::string sign(const Json& claims) const;

 private:
  SigningKey() = default;

  std::shared_ptr<evp_pkey_st> key_;
};

/// A token that has been read, and not yet checked.
struct Token {
  /// Nothing unless it has the form of one.
  static std::optional<Token> parse(std::string_view text);

  /// Whether a key of this JWK set signed it. A key need not state its algorithm, or have an id.
  bool is_signed_by(const Json& key_set) const;

  Json header;
  Json claims;
  std::string signed_part;
  std::string signature;
};

}  // namespace judge::lti
