#include "support/support.hpp"
#include "table/cells.hpp"
#include "table/table_reader.hpp"

namespace kybos::test {
namespace {

using TextRows = std::vector<std::vector<std::string>>;

TextRows cells_in(const std::string& bytes) {
  TextRows rows;
  table::TableReader reader({"file", bytes});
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
  CHECK(cells_in("Bl\xE5,\x80\n") == TextRows{{"Blå", "€"}});
}

TEST_CASE("a broken character does not join the digits around it", "[table]") {
  for (const char16_t half_of_a_pair : {u'\xD800', u'\xDC00'}) {
    const std::u16string text{u'\uFEFF', u'1', half_of_a_pair, u'2', u'\n'};
    CHECK(cells_in(encoded(text, false)) == TextRows{{"1\uFFFD"
                                                      "2"}});
  }
  require_error(
      [] {
        cells_in(encoded<char16_t>({u'\uFEFF', u'1', u'\xD800'}, false));
      },
      "ends in the middle of a character");
}

TEST_CASE("a character is whole where two chunks of a file meet", "[table]") {
  std::u16string text = u"\uFEFF";
  for (int i = 0; i < 50'000; ++i) text += u"🎲\n";
  CHECK(cells_in(encoded(text, false)) == TextRows(50'000, {"🎲"}));
}

TEST_CASE("a cell is a number however it is spelled", "[table]") {
  CHECK(table::cell_number("1.234,5") == Rational(2469, 2));
  CHECK(table::cell_number("1,234", true) == 1234);
  CHECK(table::cell_share("50%") == Rational(1, 2));
  CHECK_FALSE(table::cell_number("d6"));
}

}  // namespace kybos::test
