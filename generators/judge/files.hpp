#pragma once

// How the library exchanges files with the judge. It avoids <fstream>, which is slow to compile.

#include <array>
#include <cstdio>
#include <stdexcept>
#include <string>

namespace judge {

/// Reads `file` to its end and closes it.
inline std::string read_all(std::FILE* file) {
  if (file == nullptr) throw std::runtime_error("cannot open a file from the judge");
  std::string text;
  std::array<char, 65536> buffer;
  while (std::feof(file) == 0 && std::ferror(file) == 0)
    text.append(buffer.data(), std::fread(buffer.data(), 1, buffer.size(), file));
  std::fclose(file);
  return text;
}

inline void write_file(const std::string& name, const std::string& text) {
  std::FILE* const file = std::fopen(name.c_str(), "wb");
  if (file == nullptr) throw std::runtime_error("cannot create " + name);
  const bool whole = std::fwrite(text.data(), 1, text.size(), file) == text.size();
  if (std::fclose(file) != 0 || !whole) throw std::runtime_error("cannot write " + name);
}

}  // namespace judge
