#include "classroom/gradebook.hpp"
#include "testing/testing.hpp"

namespace judge::classroom {
namespace {

Roster roster_of(const std::string& bytes) {
  return read_roster(TestFolder(FileSet{{"roster.csv", bytes}}) / "roster.csv");
}

std::string students_in(const std::string& bytes) {
  Strings labels;
  for (const Student& student : roster_of(bytes).students) labels.push_back(student.label());
  return join(labels, "; ");
}

std::string filled(const std::string& bytes, const std::string& column = "") {
  Gradebook gradebook(roster_of(bytes), column, {"Week 3"});
  std::vector<Student> students{{"007", "Sam Sample"}, {"008", "Eva Example"}, {"009", "Nobody"}};
  EXPECT_THAT(gradebook.link(students), ElementsAre("009"));
  return gradebook.filled({0.255, std::nullopt, 1}, 200);
}

TEST(Roster, IsTheSameHoweverItWasSaved) {
  for (const std::string& bytes :
       {"id,name\n007,张三\n008,李四"s, "007,张三\n008,李四\n"s,
        "\xef\xbb\xbfStudent ID;Full Name\r\n007;张三\r\n;\r\n008;李四\r\n"s,
        "一班, 名单\n\n序号\t姓名\t学号（必填）\n1\t张三\t'007\n2\t 李四\t=\"008\"\n合计\t2\n"s,
        "sep=;\n姓;名;用户名\n张;三;007\n李;四;008\n李;四;008\n"s,
        "\xd1\xa7\xba\xc5,\xd0\xd5\xc3\xfb\r007,\xd5\xc5\xc8\xfd\r008,\xc0\xee\xcb\xc4\r"s}) {
    EXPECT_EQ(students_in(bytes), "007 张三; 008 李四") << bytes;
  }
}

TEST(Roster, NamesTheCauseOfDoubt) {
  for (const auto& [bytes, error] :
       FileSet{{"id,name\n1,A\n1,B", ":3: \"1\" is in row 2 too"},
               {"id,name\n2.02601E+11,A", ":2: the spreadsheet has rounded"},
               {"id,name\n,A", "\"A\" has no id"},
               {"Matrikel,name\n123456,A", "if \"Matrikel\" holds the students' ids"},
               {"id,name,id,name\n1,A,2,B", "two columns"},
               {"who,what\nA,B", "no row has a heading"},
               {"id,name\n", "lists no student"},
               {"PK\x03\x04", "is a workbook"}}) {
    const std::string text = bytes;
    EXPECT_THAT(error_of([&] { roster_of(text); }), HasSubstr(error));
  }
}

TEST(Gradebook, FillsInCanvas) {
  const std::string start =
      "Student,ID,SIS User ID,Section,Week 2 (11),Week 3 (12)\r\nPoints Possible,,,,5,20.00\r\n";
  const std::string rest = "\"Example, Eva\",52,008,A,,EX\r\n";
  EXPECT_EQ(filled(start + "\"Sample, Sam\",51,007,A,4,\r\n" + rest),
            start + "\"Sample, Sam\",51,007,A,4,5.1\r\n" + rest);
  EXPECT_THAT(error_of([&] { filled(start + rest, "Week"); }), HasSubstr("It has: Week 2 (11); Week 3 (12)"));
}

TEST(Gradebook, FillsInMoodleByName) {
  const std::string start = "\xef\xbb\xbfIdentifier;Full name;Grade;Maximum Grade;Last modified (grade)\r\n";
  EXPECT_THAT(
      filled(start + "Participant 5;Sam Sample;;10,00;-\nParticipant 6;Eva Example;;10,00;-\n"),
      StartsWith(start + "Participant 5;Sam Sample;\"2,55\";\"10,00\";-\r\nParticipant 6;Eva Example;;"));
}

TEST(Gradebook, FillsInBlackboard) {
  EXPECT_THAT(
      filled(
          "Last Name\tFirst Name\tUsername\tTotal [Total Pts: up to 9] |1\tLab [Total Pts: 1,000 Score] |22\n"
          "Sample\tSam\t007\t\t\nExample\tEva\t008\t\t\n"),
      HasSubstr("Sample\tSam\t007\t\t255\r\n"));
}

TEST(Csv, WritesNoFormula) {
  EXPECT_EQ(csv_line({"=1+1", " @A", "+x", "-2+3", "-2.5", "a;=1", "say \"hi\"", "007"}),
            "'=1+1,' @A,'+x,'-2+3,-2.5,\"a;=1\",\"say \"\"hi\"\"\",007\r\n");
}

}  // namespace
}  // namespace judge::classroom
