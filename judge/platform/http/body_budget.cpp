#include "http/body_budget.hpp"

namespace judge::http {

BodyBudget::Room BodyBudget::take(const std::string& sender, Bytes size) {
  Bytes& held = held_[sender];
  if (size > free_ || (held > Bytes() && held + size > for_each_)) return nullptr;
  held += size;
  free_ = free_ - size;
  return {this, [this, &held, size](void*) {
            held = held - size;
            free_ += size;
          }};
}

}  // namespace judge::http
