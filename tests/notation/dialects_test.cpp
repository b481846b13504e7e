#include "support/bounds.hpp"

namespace kybos::test {
namespace {

// A spelling that a refusal offers, and the mean of the roll that it stands for.
struct OfferedSpelling {
  std::string spelling;
  Rational mean;
};

}  // namespace

TEST_CASE("a text with two meanings is refused, with a spelling for each", "[notation]") {
  const std::vector<std::pair<std::string, std::vector<OfferedSpelling>>> texts{
      // Each of three dice succeeds and fails with the chance 1/4.
      {"{3d20+5}>21f<10", {{"3d{d20+5}cs>=21f<=10", 0}}},
      // 2.4 dice on average, of which 1/2 succeed and 1/6 fail.
      {"{2d6!}>4f1", {{"2d6!cs>=4f=1", {4, 5}}}},
      {"{2d2+d4}k3", {{"pool(2d2, d4)kh3", {11, 2}}}},
      {"2d10x10", {{"2d10*10", 110}, {"2d10!10", {110, 9}}}},
      {"3d6 x 5", {{"3d6*5", {105, 2}}, {"3d6!5", {63, 5}}}},
      {"d66", {{"10*d6+d6", {77, 2}}, {"d(66)", {67, 2}}}},
      {"2d66", {{"2d{10*d6+d6}", 77}, {"2d(66)", 67}}},
      {"d666", {{"100*d6+10*d6+d6", {777, 2}}}},
      {"/r 3d6>4", {{"3d6cs>=4", {3, 2}}, {"(3d6) > 4", {53, 54}}}},
      {"[[3d6>4]]", {{"3d6cs>=4", {3, 2}}}},
      {"/r d20+5>15", {{"(d20 + 5) >= 15", {11, 20}}, {"(d20 + 5) > 15", {1, 2}}}},
      {"4d6k>3", {{"only(4d6, 4..6)", 10}}},
      {"4d6p<2", {{"only(4d6, 2..6)", {40, 3}}}},
      {"2d2 k1", {{"2d2kh1", {7, 4}}, {"2d2kl1", {5, 4}}}},
      // Two more dice come if both show 2, or one does and then its extra die. Else one or none.
      {"2d2x2>=2",
       {{"t = 0; left = 2; spare = 2; while left > 0 { r = d2; t = t + r; if r >= 2 and spare > 0 "
         "{ spare = spare - 1 } else { left = left - 1 } } t",
         {39, 8}}}},
      {"4d6-L", {{"4d6dl1", {15869, 1296}}}},
      // 100/9 dice on average, of which 1/2 succeed and 1/10 fail.
      {"10d10 f1 t6 ie10", {{"10d10x>=10cs>=6f<=1", {40, 9}}}},
      {"6#4d6", {{"6d{4d6}", 84}}}};
  for (const auto& [text, readings] : texts) {
    for (const OfferedSpelling& reading : readings) {
      INFO(text << " as " << reading.spelling);
      require_error([&, typed = text] { parse(typed); }, reading.spelling);
      CHECK(is_within(reading.mean, exact(reading.spelling).bounded_mean().value(), 1e-12));
    }
  }
}

TEST_CASE("a roll that shows its origin is refused where the tools disagree", "[notation]") {
  const std::vector<std::pair<const char*, const char*>> texts{
      {"/r 2d6r1", "write ro1"},
      {"/r d20ro<2", "write ro<=2"},
      {"10d10r<2>7f1", "write r<=2"},
      {"5d10r1cs>=7df1", "write rr1"},
      {"10d10r1xo", "write rr1"},
      {"4d6kh3!p", "put the ! before the keep"},
      {"2d6[fire]/2", "floor(a/b)"},
      {"!r 4d6k3", "write kh3"},
      {"!r d%", "write d100"},
      {"/r d20cs>=19", "only marks a critical"},
      {"1d20cs20+5", "only mark a die"},
      {"4d6r1<3", "in Foundry"},
      {"4d10 k3", "In caith"}};
  for (const auto& text : texts) require_error([&] { parse(text.first); }, text.second);
  CHECK(exact("/r 2d6rr1 + floor(d6/2)").mean() == Rational(19, 2));
  CHECK(exact("3d6>10").mean() == Rational(1, 2));
}

TEST_CASE("a name that is spelt like a modifier does not settle a text's meaning", "[notation]") {
  for (const char* text :
       {"x = d6; x + 3d6x5", "x = 1; 4d6x2>=5", "k = 1; 4d6k>3", "x = 1; 3d6 x5"})
    require_error([&] { parse(text); }, "meanings");
  require_error([] { parse("r = 1; 4d6r1<3"); }, "in Foundry");
}

TEST_CASE("the standard spelling of a roll is never refused", "[notation]") {
  for (const char* text : {"3d6rr1xo", "floor(d6!p/2)", "5d10rr1cs>=7df1", "(2d4!p) > 4", "d(66)",
                           "x = 4d4kh2!p; x"}) {
    INFO(text << " is spelt " << parse(text).notation());
    CHECK(chances(exact(parse(text).notation(), 2)) == chances(exact(text, 2)));
  }
}

TEST_CASE("a saved text keeps the meaning that it had", "[notation]") {
  const auto saved = [](const char* text) { return distribution(parse(text, {.is_saved = true})); };
  CHECK(saved("d66").mean() == Rational(67, 2));
  CHECK(saved("2d10x10").mean() == Rational(110, 9));
}

}  // namespace kybos::test
