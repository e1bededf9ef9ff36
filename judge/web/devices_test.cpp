// Back, two tabs and two devices, in Chromium, with a mouse and with touch.

#include "testing/course_fixture.hpp"
#include "testing/person_fixture.hpp"

namespace judge::web {
namespace {

constexpr const char* kSumEditor = "/activities/week/problems/sum";

class Devices : public ::testing::TestWithParam<Pointer> {
 protected:
  Devices() { term.serve(); }

  /// The draft that a page would open with.
  bool server_has(const std::string& source) {
    if (!reader) reader = term.visitor("ann");
    return eventually(
        [&] { return has_text(reader->get(kSumEditor).body, "data-source=\"" + source + "\""); });
  }
  static bool comes_to_hold(Person& person, const std::string& source) {
    return eventually([&] { return person.typed() == source; });
  }
  /// The tab hears of no newer draft, as when it sleeps or stays in front on another desk.
  static void cut_off(Person& person) { person.block({"*cut-off"}); }
  static std::string picture(const std::string& name) {
    return name + (GetParam() == Pointer::touch ? "-touch" : "-mouse");
  }

  Term term{"activities: [{id: week, assignment: week.yaml}]\n",
            {{"week.yaml", "problems: [sum]\nlanguages: [c, python3]\nhints: none\n"}}};
  std::optional<Visitor> reader;
};

INSTANTIATE_TEST_SUITE_P(With, Devices, ::testing::Values(Pointer::mouse, Pointer::touch),
                         [](const auto& each) { return each.param == Pointer::touch ? "touch" : "mouse"; });

TEST_P(Devices, BackShowsNothingOfTheLastStudent) {
  Person browser(term.port, "ann", GetParam());
  EXPECT_EQ(browser.evaluate("matchMedia('(pointer: coarse)').matches"), GetParam() == Pointer::touch);
  EXPECT_THAT(browser.texts(".who .name"), ElementsAre("Student ann"));
  browser.go(kSumEditor);
  browser.write("# ann's idea");
  browser.click("#own summary");
  browser.type("#input", "ann's input");
  browser.follow("#sections a[href='/password']");
  browser.follow("#logout button");
  browser.sign_in("bob");
  while (browser.evaluate("location.pathname") != kSumEditor) browser.go_back();
  ASSERT_TRUE(browser.sees(".who", "Student bob"));
  EXPECT_EQ(browser.typed(), "");
  EXPECT_EQ(browser.evaluate("document.getElementById('input').value"), "");
}

TEST_P(Devices, AnOldPageNeverOverwritesANewerDraft) {
  Person lab(term.port, "ann", GetParam());
  lab.go(kSumEditor + "?cut-off"s);
  lab.write("# monday");
  ASSERT_TRUE(server_has("# monday"));
  cut_off(lab);
  Person home(term.port, "ann", GetParam() == Pointer::touch ? Pointer::mouse : Pointer::touch);
  home.go(kSumEditor);
  EXPECT_EQ(home.typed(), "# monday");
  home.write("# tuesday");
  ASSERT_TRUE(server_has("# tuesday"));

  lab.write("# monday!");
  ASSERT_TRUE(lab.sees("#overtaken", "You have a newer draft"));
  EXPECT_TRUE(lab.has_in_view("#overtaken"));
  lab.glance(picture("overtaken"));
  EXPECT_TRUE(server_has("# tuesday"));
  lab.block({});
  lab.click("#show-newer");
  EXPECT_TRUE(comes_to_hold(lab, "# tuesday"));
  lab.click("#spares summary");
  ASSERT_TRUE(lab.sees("#spares", "# monday!"));
  lab.glance(picture("spares"));
  lab.click("#spares button");
  EXPECT_TRUE(comes_to_hold(lab, "# monday!"));
  EXPECT_TRUE(lab.sees("#spares", "# tuesday"));

  home.write("# wednesday");
  home.click("#keep-mine");
  EXPECT_TRUE(server_has("# wednesday"));
  EXPECT_TRUE(home.sees("#spares", "Your other drafts: 2"));
  home.write("# thursday");
  EXPECT_TRUE(server_has("# thursday"));
  EXPECT_THAT(home.complaints(), IsEmpty());
}

TEST_P(Devices, TabsAndBackFollowTheNewestDraft) {
  Person ann(term.port, "ann", GetParam());
  ann.go(kSumEditor);
  ann.new_tab();
  ann.go(kSumEditor);
  ann.write("# in the second tab");
  ann.show_tab(0);
  EXPECT_TRUE(comes_to_hold(ann, "# in the second tab"));

  // This edit is still in the tab when its reader comes back to it.
  ann.evaluate("window.fetch = () => Promise.reject(new Error('offline'))");
  ann.write("# never sent");
  ASSERT_TRUE(ann.sees("#unsaved", "not saved"));
  ann.follow("#sections a[href='/password']");
  ann.show_tab(1);
  ann.write("# the newest");
  ASSERT_TRUE(server_has("# the newest"));
  ann.show_tab(0);
  ann.go_back();
  ASSERT_TRUE(ann.sees("#overtaken", "You have a newer draft"));
  EXPECT_EQ(ann.typed(), "# never sent");
  EXPECT_TRUE(server_has("# the newest"));
  ann.follow("#sections a[href='/password']");
  ann.go_back();
  EXPECT_TRUE(ann.sees("#spares", "Your other drafts: 1"));
  EXPECT_EQ(ann.typed(), "# the newest");
}

TEST_P(Devices, AnUploadIsLoadedIntoTheEditorAndALargeDraftIsKeptOrSaysWhyNot) {
  Person ann(term.port, "ann", GetParam());
  ann.go(kSumEditor);
  ann.write("# typed");
  term.folder.write("upload.py",
                    "# \xc7\xf3\xc1\xbd\xb8\xf6\xca\xfd\xb5\xc4\xba\xcd\r\n"s + std::string(kRight));
  ann.choose_file("input[type=file]", term.folder / "upload.py");
  ann.follow("#submit");
  ASSERT_TRUE(ann.sees("#outcome", "Accepted"));
  ann.glance(picture("uploaded"));
  ann.follow("#edit");
  EXPECT_EQ(ann.typed(), "# 求两个数的和\n"s + std::string(kRight));
  EXPECT_THAT(ann.texts(GetParam() == Pointer::touch ? "#gutter" : ".CodeMirror-code"),
              ElementsAre(::testing::ContainsRegex("^1\n(.*\n)?2\n(.*\n)?3")));
  ann.click("#spares summary");
  EXPECT_TRUE(ann.sees("#spares", "# typed"));

  const auto paste_lines = [&](int count) {
    ann.evaluate(fmt::format(R"({{
      const text = ('#'.repeat(99) + '\n').repeat({}), area = document.getElementById('source');
      document.querySelector('.CodeMirror')?.CodeMirror.setValue(text);
      area.value = text;
      area.dispatchEvent(new Event('input'));
    }})",
                             count));
  };
  paste_lines(4000);
  EXPECT_TRUE(ann.sees("#unsaved", "A draft can have at most 320 KiB"));
  ann.evaluate("document.getElementById('unsaved').scrollIntoView({block: 'end'})");
  ann.glance(picture("too-large"));
  paste_lines(3000);
  EXPECT_TRUE(server_has(join(Strings(3000, std::string(99, '#') + "\n"), "")));
  EXPECT_TRUE(eventually([&] { return ann.texts("#unsaved").empty(); }));
}

}  // namespace
}  // namespace judge::web
