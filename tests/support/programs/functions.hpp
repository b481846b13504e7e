#pragma once

#include "support/programs/datum.hpp"

// What the brute force does to pools and lists, once everything has been rolled.
namespace kybos::test::programs {

// All the dice of both. A list brings its members, and a number or a label is one die.
Datum joined(const Datum& a, const Datum& b);

Datum sum_of(const Datum& pool);

// Whether the value is within a range, among a list or a pool, or else equal to the pattern.
bool is_among(const Datum& value, const Datum& pattern);

// Whether a die meets a modifier's condition, which a label never does.
bool meets(const Datum& die, const std::string& comparison, const Datum& number);

// Applies kh, kl, dh or dl.
Datum kept(const Datum& pool, const std::string& word, int number);

// The place, from 0, that an index from 1 stands for.
std::size_t place_in(const Datum& list, const Datum& index);

// A built-in function that rolls nothing.
Datum built_in(const std::string& word, const Data& arguments);

}  // namespace kybos::test::programs
