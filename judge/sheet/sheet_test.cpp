#include "sheet/sheet.hpp"

#include <fmt/format.h>

#include "archive/writer.hpp"
#include "sheet/csv.hpp"
#include "sheet/xlsx.hpp"
#include "testing/testing.hpp"

namespace judge {
namespace {

Sheet read(const std::string& bytes, const std::string& choice = "", const std::string& encoding = "") {
  const TestFolder folder(FileSet{{"class.xlsx", bytes}});
  return read_sheet(folder / ("class.xlsx" + choice), [](std::string_view cell) { return cell == "id"; },
                    {encoding, "--encoding"});
}

Strings lines_of(const Sheet& sheet) {
  Strings lines;
  for (const Table::Row& row : sheet.rows)
    lines.push_back(std::to_string(row.number) + ":" + join(row.cells, "|"));
  return lines;
}

/// Each of `sheets` is the XML of its rows. They are named A, B and so on.
std::string workbook(const Strings& sheets) {
  FileSet parts{
      {"xl/sharedStrings.xml",
       "<sst><si><t>id</t></si><si><r><t>张</t></r><r><t>三</t></r><rPh><t>zhang</t></rPh></si></sst>"},
      {"xl/styles.xml",
       R"(<styleSheet><numFmts><numFmt numFmtId="164" formatCode="00000000"/></numFmts><cellXfs>)"
       R"(<xf numFmtId="0"/><xf numFmtId="164"/><xf numFmtId="22"/></cellXfs></styleSheet>)"}};
  std::string listed;
  std::string relations;
  for (char name = 'A'; const std::string& rows : sheets) {
    listed += fmt::format(R"(<sheet name="{0}" r:id="{0}"/>)", name);
    relations += fmt::format(R"(<Relationship Id="{0}" Target="worksheets/{0}.xml"/>)", name);
    parts[fmt::format("xl/worksheets/{}.xml", name++)] =
        "<x:worksheet><x:sheetData>" + rows + "</x:sheetData></x:worksheet>";
  }
  parts["xl/workbook.xml"] = "<workbook><sheets>" + listed + "</sheets></workbook>";
  parts["xl/_rels/workbook.xml.rels"] = "<Relationships>" + relations + "</Relationships>";
  return archive::zip(parts);
}

constexpr const char* kHeader = R"(<row r="2"><c r="A2" t="s"><v>0</v></c></row>)";

TEST(Workbook, GivesCellsAsTheyAreShown) {
  const std::string rows =
      R"(<row r="4"><c r="A4" s="1"><v>260101</v></c><c r="C4" t="s"><v>1</v></c></row>)"
      R"(<row><c><v>2.02601010101E11</v></c><c s="2"><v>46447.375</v></c><c><v>7.1000000000000005</v></c></row>)"
      R"(<row><c t="inlineStr"><is><t>007</t></is></c><c t="str"><f>A1</f><v>a &amp; b</v></c></row>)"
      R"(<row><c><v>110101200601011000</v></c></row><row r="900000"><c r="XFD900000" s="1"/></row>)";
  EXPECT_THAT(lines_of(read(workbook({kHeader + rows}))),
              ElementsAre("2:id", "4:00260101||张三", "5:202601010101|2027-03-01 09:00:00|7.1", "6:007|a & b",
                          "7:1.10101200601011e+17"));
}

TEST(Workbook, NeverGuessesWhichSheetIsMeant) {
  const std::string notes = "<row><c><v>1</v></c></row>";
  EXPECT_THAT(lines_of(read(workbook({notes, kHeader, ""}))), ElementsAre("2:id"));
  const std::string two = workbook({kHeader, kHeader + notes});
  EXPECT_THAT(error_of([&] { read(two); }), HasSubstr("sheets A, B could be meant; choose one by adding #A"));
  EXPECT_THAT(lines_of(read(two, "#b")), ElementsAre("2:id", "3:1"));
  EXPECT_THAT(error_of([&] { read(two, "#C"); }), HasSubstr("no sheet \"C\""));
}

TEST(Workbook, NamesWhatIsWrong) {
  EXPECT_THAT(error_of([] { read(archive::zip({{"content.xml", "<a/>"}})); }), HasSubstr("not an .xlsx"));
  EXPECT_THAT(error_of([] { read("\xd0\xcf\x11\xe0"); }), HasSubstr("old .xls"));
  EXPECT_THAT(error_of([] { read(workbook({"<row>"})); }), HasSubstr("is damaged"));
  EXPECT_THAT(error_of([] { read(workbook({R"(<row><c t="s"><v>9</v></c></row>)"})); }), HasSubstr("lacks"));
  EXPECT_THAT(error_of([] { read(workbook({R"(<row><c r="ZZZZ1"><v>9</v></c></row>)"})); }),
              HasSubstr("16,384 columns"));
}

TEST(Workbook, ReadsWhatJudgeWrites) {
  const TestFolder folder;
  write_xlsx(folder / "a.xlsx", {{"id", "total"}, {"007", "7.5"}, {"=1+1", ""}},
             [](std::size_t column) { return column == 1; });
  EXPECT_THAT(lines_of(read(folder.read("a.xlsx"))), ElementsAre("1:id|total", "2:007|7.5", "3:=1+1"));
}

TEST(Csv, KeepsNoEmptyRow) {
  std::string bytes = "id,name\n";
  for (int row = 0; row < 100'000; ++row) bytes += ",,,,\n";
  EXPECT_THAT(lines_of(read(bytes + ",A,\n")), ElementsAre("1:id|name", "100002:|A|"));
}

TEST(Csv, SaysWhenItsEncodingIsAGuess) {
  const std::string bytes =
      "id,name\n1,J\xfcrgen K\xf6hler\n2,Bj\xf6rn Sch\xe4"
      "fer\n3,H\xe9l\xe8ne Lef\xe8vre\n";
  EXPECT_THAT(read(bytes).notice.value().en,
              AllOf(HasSubstr("J黵gen"), HasSubstr("--encoding"), HasSubstr("windows-1252")));
  const Sheet named = read(bytes, "", "windows-1252");
  EXPECT_EQ(named.rows[1].cells[1], "Jürgen Köhler");
  EXPECT_FALSE(named.notice);
  EXPECT_FALSE(read("id,name\n1,Jürgen\n").notice);
  EXPECT_THAT(error_of([] { read("id,name\n1,Zo\xeb \n"); }), HasSubstr("windows-1252"));
}

TEST(Csv, WritesNoFormula) {
  EXPECT_EQ(csv_line({"=1+1", " @A", "+x", "-2+3", "-2.5", "a;=1", "say \"hi\"", "007"}),
            "'=1+1,' @A,'+x,'-2+3,-2.5,\"a;=1\",\"say \"\"hi\"\"\",007\r\n");
}

}  // namespace
}  // namespace judge
