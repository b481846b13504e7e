#pragma once

#include <cstddef>
#include <string>
#include <string_view>

// What only the operating system can say. Each function has a sound answer where it cannot.
// The folders posix and windows have the code.
namespace kybos {

// The cores that this process may use. A scheduler such as Slurm grants fewer than there are.
unsigned available_cores();

// The calling thread's own time, which neither a busy machine nor a suspended one adds to.
double thread_nanoseconds();

// The memory that the process takes, without the files of its code. It is 0 where that is unknown.
double resident_bytes();

bool is_standard_error_a_terminal();
// Makes the standard streams carry their bytes as they are, and a terminal read those as UTF-8.
// They belong to the whole process, so this is for programs.
void use_plain_streams();

// The columns that the text takes on a terminal: two for 红, and none for a combining accent. fmt
// would give an accent a column of its own, and so misalign decomposed letters and Thai.
std::size_t width(std::string_view text);
// If the character is a letter of any alphabet, or an accent for one: the same in lower case.
std::string lowered_letter(std::string_view character);

}  // namespace kybos
