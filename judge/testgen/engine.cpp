#include "testgen/engine.hpp"

#include <atomic>

namespace judge {
namespace {

/// Gives a variable another value until the end of the scope.
template <class Value>
class Override {
 public:
  Override(Value& variable, Value value)
      : variable_(variable), original_(std::exchange(variable, std::move(value))) {}
  Override(const Override&) = delete;
  Override& operator=(const Override&) = delete;
  ~Override() { variable_ = std::move(original_); }

  const Value& original() const { return original_; }

 private:
  Value& variable_;
  Value original_;
};

}  // namespace

void Engine::share_out(std::string_view activity, std::size_t count,
                       const std::function<void(std::size_t index)>& task) {
  if (count == 0) return;
  const Override<std::size_t> all_jobs(jobs, std::max<std::size_t>(jobs / count, 1));
  const Override<Progress> report(progress, [](std::string_view, std::size_t, std::size_t) {});
  std::atomic<std::size_t> done = 0;
  report.original()(activity, 0, count);
  parallel_for(all_jobs.original(), count, [&](std::size_t, std::size_t index) {
    task(index);
    report.original()(activity, ++done, count);
  });
}

}  // namespace judge
