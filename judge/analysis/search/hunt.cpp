#include "search/hunt.hpp"

#include "search/run_traits.hpp"

namespace judge::search {
namespace {

using variants::Outcome;

/// A real run of Python or Java takes as long as hundreds with probes.
constexpr int kMostSlowChecks = 25;
constexpr double kSecondsOnKept = 1.5;
constexpr double kSecondsForEachRun = 0.002;

bool is_heavy(const Specimen& specimen) {
  return specimen.input.size() > kLargestProbed.size() || specimen.steps >= INT32_MAX;
}

}  // namespace

/// The part of a search that runs the real build.
class Hunt::Chase {
 public:
  Chase(Hunt& hunt, const toolchain::Program& program)
      : hunt_(hunt),
        own_(hunt.borrow()),
        real_(own_->programs(), program, own_->programs().problem().limits),
        checks_left_(real_.language().has_runtime() ? kMostSlowChecks : INT32_MAX) {}
  Chase(const Chase&) = delete;
  Chase& operator=(const Chase&) = delete;
  ~Chase() {
    if (std::uncaught_exceptions() == 0) hunt_.give_back(std::move(own_));
  }

  Exploration& exploration() { return *own_; }

  std::optional<Catch> check(Specimen specimen) {
    if (!is_heavy(specimen) && (specimen.is_fragile || --checks_left_ < 0)) return std::nullopt;
    own_->programs().engine().give_way();
    const auto run = [&] { return real_.run(Fd::sealed(specimen.input), Fd::sealed(specimen.answer)); };
    const grade::TestRunner::Execution first = run();
    if (!first.surely_failed() || !own_->confirm(specimen) || !run().surely_failed()) return std::nullopt;
    return Catch{std::move(specimen), first.result.judgement};
  }

  /// Shows the guide how the program with probes does on each, and checks those that it seems to fail.
  std::optional<Catch> try_all(std::vector<Specimen> inputs, Subject& subject, Effort& effort) {
    const std::vector<Outcome> outcomes = subject.run(inputs_of(inputs), effort);
    for (std::size_t at = 0; at < inputs.size(); ++at) {
      Specimen& input = inputs[at];
      if (outcomes[at].end == Outcome::End::stopped) {
        stopped.push_back(std::move(input));
        continue;
      }
      if (auto caught = own_->is_wrong(input, outcomes[at]) ? check(input) : std::nullopt) return caught;
      std::erase_if(input.traits, [](const Trait& trait) { return trait.kind != Trait::Kind::answer; });
      add_probe_traits(subject, outcomes[at].readings, input.traits);
      input.steps = steps_in(subject.probes(), outcomes[at].readings);
      guide.consider(std::move(input), outcomes[at].readings);
    }
    return std::nullopt;
  }

  Guide guide;
  std::vector<Specimen> stopped;

 private:
  Hunt& hunt_;
  std::unique_ptr<Exploration> own_;
  grade::TestRunner real_;
  int checks_left_;
};

Hunt::Hunt(Exploration& explored, std::uint64_t seed) : explored_(explored), seed_(seed) {
  for (const Specimen& each : explored.specimens()) kept_.push_back(&each);
  std::ranges::stable_sort(kept_, {}, [](const Specimen* each) { return each->input.size(); });
}

std::unique_ptr<Exploration> Hunt::borrow() {
  std::unique_ptr<Exploration> own;
  if (const std::lock_guard lock(mutex_); !idle_.empty()) {
    own = std::move(idle_.back());
    idle_.pop_back();
  }
  if (!own) own = std::make_unique<Exploration>(explored_.programs(), seed_ + 1);
  own->start_from(explored_);
  return own;
}

void Hunt::give_back(std::unique_ptr<Exploration> exploration) {
  const std::lock_guard lock(mutex_);
  idle_.push_back(std::move(exploration));
}

bool Hunt::confirms(const std::string& input) {
  std::unique_ptr<Exploration> own = borrow();
  Effort effort(kSecondsOnKept);
  std::vector<Specimen> answered = own->answer({Specimen{.input = input}}, effort);
  const bool is_fair = !answered.empty() && own->confirm(answered.front());
  give_back(std::move(own));
  return is_fair;
}

std::optional<Catch> Hunt::try_kept(const toolchain::Program& program,
                                    const std::function<bool(const Specimen&)>& likely) {
  Chase chase(*this, program);
  for (const Specimen* each : kept_) {
    if (auto caught = likely(*each) ? chase.check(*each) : std::nullopt) return caught;
  }
  return std::nullopt;
}

std::optional<Catch> Hunt::run(const toolchain::Submission& submission, const toolchain::Program& program,
                               std::size_t runs) {
  if (kept_.empty()) return std::nullopt;
  Chase chase(*this, program);
  Subject subject(explored_.programs(), submission, program, variants::Checks::thorough);
  std::vector<Specimen> light;
  for (const Specimen* each : kept_) {
    if (!is_heavy(*each)) light.push_back(*each);
  }
  Effort effort(kSecondsOnKept + kSecondsForEachRun * static_cast<double>(runs));
  const std::vector<std::string_view> all = inputs_of(light);
  subject.calibrate(
      {all.begin() + std::ssize(all) / 3, all.begin() + std::min(std::ssize(all) / 3 + 4, std::ssize(all))},
      effort);
  std::optional<Catch> caught = chase.try_all(std::move(light), subject, effort);
  // An endless loop shows on a small input, and slowness on a heavy one.
  if (!caught && !chase.stopped.empty()) caught = chase.check(chase.stopped.front());
  for (std::size_t made = 0; !caught && made < runs && !effort.is_spent();) {
    std::vector<Specimen> bred =
        chase.exploration().breed(chase.guide, std::min(subject.batch_size(), runs - made), effort);
    if (bred.empty()) break;
    made += bred.size();
    caught = chase.try_all(chase.exploration().answer(std::move(bred), effort), subject, effort);
  }
  keep_heaviest(chase.stopped);
  for (auto each = chase.stopped.begin(); !caught && each != chase.stopped.end(); ++each)
    caught = chase.check(*each);
  for (auto each = kept_.begin(); !caught && each != kept_.end(); ++each) {
    if (is_heavy(**each)) caught = chase.check(**each);
  }
  return caught;
}

}  // namespace judge::search
