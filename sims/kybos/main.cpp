#include "program.hpp"

int main(int argc, char** argv) {
  kybos::cli::Cluster alone;
  return kybos::cli::run({argv + 1, argv + argc}, alone);
}
