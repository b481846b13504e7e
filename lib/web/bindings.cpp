// Gives a worker of the page its Session.

#include <emscripten/bind.h>
#include <emscripten/val.h>

#include "algebra/allocation.hpp"
#include "session/description.hpp"
#include "session/session.hpp"

namespace {

using emscripten::val;
using kybos::web::Session;

// An error of JavaScript's passes through every catch in C++, and the worker reports it.
[[noreturn]] void out_of_memory() { val::global("RangeError").new_(val("out of memory")).throw_(); }

std::unique_ptr<Session> make_session(val on_progress) {
  return std::make_unique<Session>([on_progress](const kybos::Progress& progress) {
    on_progress(progress.fraction, progress.detail);
  });
}

// A view of the module's memory, which is good until the next call.
val content_of(const Session& session) {
  const std::string& content = session.content();
  return val(emscripten::typed_memory_view(content.size(),
                                           reinterpret_cast<const std::uint8_t*>(content.data())));
}

}  // namespace

EMSCRIPTEN_BINDINGS(kybos) {
  kybos::algebra::on_allocation_failure(out_of_memory);
  emscripten::function("describe", kybos::web::describe);
  emscripten::function("isExpression", kybos::web::is_expression);
  emscripten::class_<Session>("Session")
      .constructor(make_session)
      .function("addFile", &Session::add_file)
      .function("run", &Session::run)
      .function("open", &Session::open)
      .function("askAt", &Session::ask_at)
      .function("names", &Session::names)
      .function("content", content_of);
}
