# The libraries that .ci/web or .ci/windows has built, under the names that find_package gives.
set(KYBOS_CROSS_LIBRARIES "" CACHE PATH "Where the libraries for another system are installed")

function(import_library target)
  add_library(${target} INTERFACE IMPORTED)
  target_include_directories(${target} INTERFACE "${KYBOS_CROSS_LIBRARIES}/include")
  foreach(archive IN LISTS ARGN)
    target_link_libraries(${target} INTERFACE "${KYBOS_CROSS_LIBRARIES}/lib/lib${archive}.a")
  endforeach()
endfunction()

import_library(Boost::headers)
import_library(CLI11::CLI11)
import_library(Eigen3::Eigen)
import_library(FLINT::flint flint mpfr gmp)
import_library(GMP::gmpxx gmpxx gmp)
import_library(Gumbo::gumbo gumbo)
import_library(Minizip::minizip minizip)
import_library(fmt::fmt)
import_library(nlohmann_json::nlohmann_json)
import_library(pugixml::pugixml pugixml)
target_compile_definitions(fmt::fmt INTERFACE FMT_HEADER_ONLY)

if(EMSCRIPTEN)
  import_library(Iconv::Iconv)
  import_library(Threads::Threads)
  import_library(hwy::hwy)
  # Emscripten's long double has a wide range, but its pow and exp have only that of a double.
  # Boost.Math would rely on the first, and give NaN.
  target_compile_definitions(Boost::headers INTERFACE BOOST_MATH_PROMOTE_DOUBLE_POLICY=false)
  # Clang 20 rejects the checks of format strings in fmt 10.
  target_compile_definitions(fmt::fmt INTERFACE FMT_CONSTEVAL=)
  add_compile_options(-fexperimental-library) # For std::stop_token
else()
  import_library(Iconv::Iconv iconv)
  import_library(hwy::hwy hwy)
  find_package(Threads REQUIRED)
endif()
