#include "program.hpp"

int main(int argc, char** argv) {
  return kybos::cli::run({argv + 1, argv + argc}, std::make_shared<kybos::Cluster>());
}
