#include "toolchain/java.hpp"

#include <tuple>

#include "base/text.hpp"
#include "toolchain/tokens.hpp"

namespace judge::toolchain {
namespace {

/// Reads the big-endian fields of a class file. Past the end it reads zeros.
class ClassReader {
 public:
  explicit ClassReader(std::string_view bytes) : rest_(bytes) {}

  std::string_view bytes(std::size_t count) {
    const std::string_view taken = rest_.substr(0, count);
    rest_.remove_prefix(taken.size());
    return taken;
  }

  std::size_t number(std::size_t width) {
    std::size_t value = 0;
    for (const char byte : bytes(width)) value = value * 256 + static_cast<unsigned char>(byte);
    return value;
  }

 private:
  std::string_view rest_;
};

/// The constant pool's strings, by index. See "The class File Format" in the JVM specification.
std::map<std::size_t, std::string_view> read_strings(ClassReader& reader) {
  // The size of each kind of constant, by its tag.
  constexpr std::string_view kSizes = "000448822444400324422";
  std::map<std::size_t, std::string_view> strings;
  const std::size_t count = reader.number(2);
  for (std::size_t index = 1; index < count; ++index) {
    const std::size_t tag = reader.number(1);
    if (tag == 1) strings[index] = reader.bytes(reader.number(2));
    if (tag < kSizes.size()) reader.bytes(static_cast<std::size_t>(kSizes[tag] - '0'));
    if (tag == 5 || tag == 6) ++index;  // A long or a double takes two places.
  }
  return strings;
}

/// 2 for the classic static main(String[]), 1 for the other forms that Java 25 can start, 0 for none.
int main_method_rank(std::string_view class_file) {
  constexpr std::size_t kStatic = 8;
  ClassReader reader(class_file);
  reader.bytes(8);  // Magic and version.
  std::map<std::size_t, std::string_view> strings = read_strings(reader);
  reader.bytes(6);                     // Access, this class and its superclass.
  reader.bytes(2 * reader.number(2));  // Interfaces.
  int rank = 0;
  for (int table = 0; table < 2; ++table) {  // Fields, then methods.
    for (std::size_t members = reader.number(2); members > 0; --members) {
      const bool is_static = (reader.number(2) & kStatic) != 0;
      const std::string_view name = strings[reader.number(2)];
      const std::string_view type = strings[reader.number(2)];
      const bool classic = type == "([Ljava/lang/String;)V";
      if (name == "main" && (classic || type == "()V")) rank = std::max(rank, classic && is_static ? 2 : 1);
      for (std::size_t attributes = reader.number(2); attributes > 0; --attributes) {
        reader.bytes(2);
        reader.bytes(reader.number(4));
      }
    }
  }
  return rank;
}

}  // namespace

std::optional<std::string> public_java_type(std::string_view source) {
  int depth = 0;
  bool is_public = false;
  bool name_is_next = false;
  for (const Token& each : tokenise(source)) {
    const std::string_view token = each.text;
    if (token == "{" || token == "(") ++depth;
    if (token == "}" || token == ")") --depth;
    if (depth != 0 || each.kind != Token::Kind::word) continue;
    if (name_is_next) return std::string(token.substr(0, 200));
    name_is_next = is_public && contains(Strings{"class", "interface", "enum", "record"}, token);
    is_public = is_public || token == "public";
  }
  return std::nullopt;
}

std::optional<std::string> java_main_class(const FileSet& classes, const std::string& preferred) {
  std::optional<std::string> best;
  std::tuple<int, bool, bool> best_merit{0, true, true};
  for (const auto& [file, bytes] : classes) {
    const std::string name = fs::path(file).stem();
    const std::tuple merit{main_method_rank(bytes), name == preferred, name == "Main"};
    if (merit > best_merit) {
      best_merit = merit;
      best = replace_all(fs::path(file).replace_extension(), "/", ".");
    }
  }
  return best;
}

}  // namespace judge::toolchain
