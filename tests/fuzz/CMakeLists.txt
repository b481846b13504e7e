target_compile_options(kybos PRIVATE -fsanitize=fuzzer-no-link
                       "-fsanitize-coverage-ignorelist=${CMAKE_CURRENT_SOURCE_DIR}/unreached.txt")

foreach(name notation tables)
  add_executable(fuzz_${name} ${name}.cpp)
  target_link_libraries(fuzz_${name} PRIVATE kybos_internal)
  target_compile_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
  target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
endforeach()

# Short seeded runs. With no folder for a corpus, one run leaves nothing to the next.
add_test(NAME fuzz_notation COMMAND fuzz_notation -seed=1 -runs=30000 -max_len=80 -len_control=0
                                    "-dict=${CMAKE_CURRENT_SOURCE_DIR}/notation.dict")
file(GLOB games CONFIGURE_DEPENDS programs/*)
list(JOIN games "," games)
add_test(NAME fuzz_programs COMMAND fuzz_notation -seed=1 -runs=10000 -max_len=200 "-seed_inputs=${games}"
                                    "-dict=${CMAKE_CURRENT_SOURCE_DIR}/notation.dict")
file(GLOB anydice CONFIGURE_DEPENDS anydice/*)
list(JOIN anydice "," anydice)
add_test(NAME fuzz_anydice COMMAND fuzz_notation -seed=1 -runs=10000 -max_len=200 "-seed_inputs=${anydice}"
                                   "-dict=${CMAKE_CURRENT_SOURCE_DIR}/anydice.dict")
file(GLOB samples CONFIGURE_DEPENDS ../data/rolls/* ../data/sets/* ../data/field/* ../data/hard/*)
list(JOIN samples "," samples)
add_test(NAME fuzz_tables COMMAND fuzz_tables -seed=1 -runs=5000 -max_len=300 "-seed_inputs=${samples}")
set_tests_properties(fuzz_notation fuzz_programs fuzz_anydice fuzz_tables PROPERTIES COST 50)
