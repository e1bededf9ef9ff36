#include <fmt/format.h>

#include "cli/session.hpp"
#include "report/result_json.hpp"

namespace judge::cli {
namespace {

/// The template is a workspace with one problem, in which this stands for the id.
constexpr std::string_view kPlaceholder = "new-problem";

class NewCommand : public Command {
 public:
  NewCommand() : Command("new", "Start a problem from a small one that already verifies") {}

  void declare(Arguments& arguments) override {
    arguments.required("ID", id_, "The name of the problem's folder");
    options_.declare_basics(arguments);
  }

  ExitStatus run() override {
    if (!is_plain_name(id_))
      throw InputError(in_quotes(id_) + " cannot be an id; " + std::string(kPlainNameRule));
    Session session(options_, {});
    const Workspace& workspace = session.workspace();
    for (const fs::path& taken :
         {workspace.problem(id_), workspace.known_solutions(id_), workspace.test_data(id_)}) {
      if (fs::exists(fs::symlink_status(taken))) throw InputError(taken.string() + " exists already");
    }
    const fs::path model = Installation::of_this_program().data() / "examples/template";
    FileSet files;
    for (const fs::path& name : list_files(model)) {
      files[replace_all(name, kPlaceholder, id_)] =
          replace_all(read_file(model / name, mebibytes(1)), kPlaceholder, id_);
    }
    create_files(workspace.root(), files);

    session.terminal().print(options_.json
                                 ? report::serialise({{"format", report::kJsonFormat},
                                                      {"problem", id_},
                                                      {"folder", workspace.problem(id_).string()}})
                                 : fmt::format("Made {} and {}, for summing numbers.\nRewrite each file for "
                                               "your problem, the statements too. Delete checker.cpp unless "
                                               "several\nanswers can be right. Then run: judge verify {}\n",
                                               fs::proximate(workspace.problem(id_)).string(),
                                               fs::proximate(workspace.known_solutions(id_)).string(), id_));
    return ExitStatus::done;
  }

 private:
  Options options_;
  std::string id_;
};

}  // namespace

std::unique_ptr<Command> new_command() {
  return std::make_unique<NewCommand>();
}

}  // namespace judge::cli
