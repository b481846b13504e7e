#pragma once

namespace kybos::algebra {

// Makes GMP and FLINT call this function, which must not return, where they would abort for lack
// of memory. It is a setting of the whole process, so it is for programs and not for the library.
void on_allocation_failure(void (*handler)());

}  // namespace kybos::algebra
