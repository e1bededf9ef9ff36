#pragma once

#include <fcntl.h>

#include "base/fd.hpp"

namespace judge::web {

/// Differs for another build of judge, which might not find what this one has put in a cache.
inline std::string build_stamp() {
  return Fd::open("/proc/self/exe", O_RDONLY).stamp();
}

}  // namespace judge::web
