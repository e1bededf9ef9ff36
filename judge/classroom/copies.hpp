#pragma once

#include "classroom/marks.hpp"
#include "similarity/ranking.hpp"

namespace judge::classroom {

/// Two students' programs that have more in common than the class's others. It is no proof of copying.
struct Likeness {
  struct Side {
    std::size_t hand_in = 0;
    /// In listing_of its submission.
    std::vector<similarity::Span> matches{};
  };

  double score = 0;
  Side first{};
  Side second{};
};

/// All of a submission's files as one text.
std::string listing_of(const toolchain::Submission& submission);

/// Among the attempts that count: up to 100 pairs for each task, the most alike first.
std::vector<Likeness> find_likenesses(const Assignment& assignment, const Mapping& mapping,
                                      const std::vector<Row>& rows);

}  // namespace judge::classroom
