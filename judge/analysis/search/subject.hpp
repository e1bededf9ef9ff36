#pragma once

#include "grade/test_runner.hpp"
#include "variants/variants.hpp"

namespace judge::search {

/// What a search may still do. It is counted and not timed, so that every machine finds the same inputs. The
/// unit is about a microsecond.
class Effort {
 public:
  explicit Effort(double seconds) : whole_(seconds * 1e6), left_(whole_) {}

  void spend(double amount) { left_ -= amount; }
  double left() const { return left_; }
  double share_left() const { return left_ / whole_; }
  bool is_spent() const { return left_ <= 0; }

 private:
  double whole_;
  double left_;
};

/// The effort that a run takes in some language, and how long one may go on.
struct Pace {
  static Pace of(const toolchain::Language& language);

  double run = 0;
  double step = 0;
  /// Starting the driver.
  double start = 0;
  /// For a run with few steps.
  Duration patience{};
};

/// An input or an answer above this size is left to a program's real build.
inline constexpr Bytes kLargestProbed = kibibytes(64);

/// A program that is run on many small inputs, with probes if it can have them. It is for one thread. Nothing
/// that it does is held against anybody until the real build has done the same.
class Subject {
 public:
  Subject(testgen::ProblemPrograms& programs, const toolchain::Submission& submission,
          toolchain::Program real, variants::Checks checks);

  /// Whether its driver runs it, and whether it also got every probe that it should have.
  bool is_driven() const { return probed_.has_value(); }
  bool has_probes() const { return probed_ && probed_->has_probes(); }
  /// Whether an overflow would have ended its run.
  bool has_checks() const { return probed_ && checks_ == variants::Checks::thorough; }
  const std::vector<variants::Probe>& probes() const;
  /// The text of the file that has the probes; may be empty.
  std::string_view source() const { return editable_ ? std::string_view(editable_->source()) : ""; }
  /// The numbers that are written in it, in order, less 0 and 1.
  const std::vector<double>& constants() const { return constants_; }
  /// How many inputs are worth running at once.
  std::size_t batch_size() const;

  /// A run is stopped once it would take a fiftieth of a second, or much less when little effort is left.
  std::vector<variants::Outcome> run(const std::vector<std::string_view>& inputs, Effort& effort);

  /// Gives up checks, and then probes, until it behaves as the real build does on these inputs. A check may
  /// stop it on one that `is_unsound`.
  void calibrate(const std::vector<std::string_view>& inputs, Effort& effort,
                 const std::function<bool(std::string_view)>& is_unsound = {});
  void run_only_plainly() { probed_.reset(); }

 private:
  void build(variants::Checks checks);
  variants::Outcome run_plainly(std::string_view input, Effort& effort);

  testgen::ProblemPrograms& programs_;
  toolchain::Program real_;
  Pace pace_;
  std::optional<variants::EditableSubmission> editable_;
  std::vector<double> constants_;
  variants::Checks checks_ = variants::Checks::lenient;
  /// Only against a program that sleeps.
  variants::CpuBudget backstop_{std::chrono::seconds(90)};
  std::optional<variants::Variants> probed_;
  std::optional<grade::TestRunner> plain_;
};

}  // namespace judge::search
