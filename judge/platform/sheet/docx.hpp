#pragma once

#include <optional>
#include <string>

namespace judge {

/// The words of a Word document, with a line for each paragraph. Nothing if it cannot be read.
std::optional<std::string> docx_text(std::string_view bytes);

}  // namespace judge
