# The libraries that .ci/web has built for WebAssembly, under the names that find_package gives.
set(KYBOS_WEB_LIBRARIES "" CACHE PATH "Where the libraries for WebAssembly are installed")

function(import_web_library target)
  add_library(${target} INTERFACE IMPORTED)
  target_include_directories(${target} INTERFACE "${KYBOS_WEB_LIBRARIES}/include")
  foreach(archive IN LISTS ARGN)
    target_link_libraries(${target} INTERFACE "${KYBOS_WEB_LIBRARIES}/lib/lib${archive}.a")
  endforeach()
endfunction()

import_web_library(Boost::headers)
import_web_library(Eigen3::Eigen)
import_web_library(FLINT::flint flint mpfr gmp)
import_web_library(GMP::gmpxx gmpxx gmp)
import_web_library(Gumbo::gumbo gumbo)
import_web_library(Iconv::Iconv)
import_web_library(Minizip::minizip minizip)
import_web_library(Threads::Threads)
import_web_library(fmt::fmt)
import_web_library(hwy::hwy)
import_web_library(nlohmann_json::nlohmann_json)
import_web_library(pugixml::pugixml pugixml)
target_compile_definitions(fmt::fmt INTERFACE FMT_HEADER_ONLY)
# Emscripten's long double has a wide range, but its pow and exp have only that of a double.
# Boost.Math would rely on the first, and give NaN.
target_compile_definitions(Boost::headers INTERFACE BOOST_MATH_PROMOTE_DOUBLE_POLICY=false)

add_compile_options(-fexperimental-library) # For std::stop_token
