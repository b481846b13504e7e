#include "support/support.hpp"
#include "table/cells.hpp"
#include "table/table_reader.hpp"

namespace kybos::test {
namespace {

using TextRows = std::vector<std::vector<std::string>>;

TextRows cells_in(const std::string& bytes, const std::string& encoding = {}) {
  TextRows rows;
  table::Decoder text({"file", bytes}, encoding);
  table::TableReader reader(text);
  for (table::RowView row; reader.next(row);) rows.push_back(table::Row(row).cells);
  return rows;
}

template <typename Unit>
std::string encoded(const std::basic_string<Unit>& text, bool big_endian) {
  std::string bytes;
  for (const Unit unit : text) {
    for (std::size_t i = 0; i < sizeof(Unit); ++i)
      bytes += static_cast<char>(unit >> (8 * (big_endian ? sizeof(Unit) - 1 - i : i)));
  }
  return bytes;
}

}  // namespace

TEST_CASE("every encoding gives the same cells", "[table]") {
  const TextRows expected{{"Blå", "🎲"}, {"1", "2"}};
  CHECK(cells_in("\uFEFFBlå,🎲\r\n1,2\r\n") == expected);
  for (const bool big_endian : {false, true}) {
    CHECK(cells_in(encoded<char16_t>(u"\uFEFFBlå,🎲\r\n1,2\r\n", big_endian)) == expected);
    CHECK(cells_in(encoded<char32_t>(U"\uFEFFBlå,🎲\r\n1,2\r\n", big_endian)) == expected);
  }
  CHECK(cells_in(encoded<char16_t>(u"Blå,🎲\r\n1,2\r\n", true), "utf-16be") == expected);
  CHECK(cells_in("\uFEFFBlå,🎲\n1,2", "windows-1252") == expected);
  CHECK(cells_in("Bl\xE5,\x80\n", "windows-1252") == TextRows{{"Blå", "€"}});
  CHECK(cells_in("\xEA\xF3\xE1\n", "windows-1251") == TextRows{{"куб"}});
  CHECK(cells_in("\x90\xD4,\x90\xC2\n", "shift_jis") == TextRows{{"赤", "青"}});
}

TEST_CASE("bytes that do not fit their encoding are refused, with their line", "[table]") {
  require_error([] { cells_in("a\n\nBl\xE5,x\n"); }, "line 3: this is not UTF-8");
  require_error([] { cells_in("a\rBl\xE5"); }, "line 2: this is not UTF-8");
  require_error([] { cells_in("\xEA\xF3\xE1\n"); }, "`encoding = windows-1251`: 'куб'");
  require_error([] { cells_in(repeated("1\n", 200'000) + "\xFC\n"); }, "line 200001");
  require_error([] { cells_in(encoded<char16_t>(u"1,2\n", false)); },
                "`encoding = utf-16le`: '1,2 '");
  require_error([] { cells_in("1\n", "klingon"); }, "'klingon' is no encoding");
  // Leaving out half of a pair would join the digits around it.
  for (const std::u16string end : {u"", u"2\n"}) {
    const std::u16string text = std::u16string{u'\uFEFF', u'\n', u'1', u'\xD800'} + end;
    require_error([&] { cells_in(encoded(text, false)); }, "line 2: this is not UTF-16LE");
  }
}

TEST_CASE("a character is whole where two chunks of a file meet", "[table]") {
  std::u16string text = u"\uFEFF";
  for (int i = 0; i < 50'000; ++i) text += u"🎲\n";
  CHECK(cells_in(encoded(text, false)) == TextRows(50'000, {"🎲"}));
  CHECK(cells_in(repeated("🎲\n", 60'000)) == TextRows(60'000, {"🎲"}));
}

TEST_CASE("a cell is a number however it is spelled", "[table]") {
  CHECK(table::cell_number("1.234,5") == Rational(2469, 2));
  CHECK(table::cell_number("1,234", true) == 1234);
  CHECK(table::cell_share("50%") == Rational(1, 2));
  CHECK_FALSE(table::cell_number("d6"));
}

}  // namespace kybos::test
