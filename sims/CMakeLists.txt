find_package(CLI11 REQUIRED)

# The front end, which kybos and kybos-mpi share.
file(GLOB sources CONFIGURE_DEPENDS kybos/*.cpp)
list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
add_library(kybos_cli STATIC ${sources})
target_include_directories(kybos_cli PUBLIC kybos)
target_compile_definitions(kybos_cli PRIVATE KYBOS_VERSION="${PROJECT_VERSION}")
target_link_libraries(kybos_cli PUBLIC kybos_internal PRIVATE CLI11::CLI11)

add_executable(kybos_program kybos/main.cpp)
set_target_properties(kybos_program PROPERTIES OUTPUT_NAME kybos)
target_link_libraries(kybos_program PRIVATE kybos_cli)
set(programs kybos_program)

if(NOT SKBUILD)
  add_library(kybos_study STATIC studies/study.cpp)
  target_link_libraries(kybos_study PUBLIC kybos::kybos PRIVATE kybos_cli)
  foreach(study sim_efron sim_multi_roll sim_random_dice sim_sicherman sim_two_dice)
    add_executable(${study} studies/${study}.cpp)
    target_link_libraries(${study} PRIVATE kybos_study)
    list(APPEND programs ${study})
  endforeach()

  set(MPI_CXX_SKIP_MPICXX ON)
  find_package(MPI QUIET COMPONENTS CXX)
  if(MPI_CXX_FOUND)
    add_executable(kybos-mpi mpi/main.cpp)
    target_link_libraries(kybos-mpi PRIVATE kybos_cli MPI::MPI_CXX)
    install(TARGETS kybos-mpi COMPONENT mpi)
  endif()
  install(TARGETS ${programs} COMPONENT main)

  # The program writes its own completion scripts, so it must run on this machine.
  function(install_completion shell folder name)
    set(script "${CMAKE_CURRENT_BINARY_DIR}/completion.${shell}")
    add_custom_command(TARGET kybos_program POST_BUILD
                       COMMAND kybos_program completion ${shell} > "${script}")
    install(FILES "${script}" DESTINATION "${CMAKE_INSTALL_DATADIR}/${folder}" RENAME ${name}
            COMPONENT main)
  endfunction()
  if(NOT CMAKE_CROSSCOMPILING)
    install_completion(bash bash-completion/completions kybos)
    install_completion(zsh zsh/vendor-completions _kybos)
    install_completion(fish fish/vendor_completions.d kybos.fish)
  endif()
else()
  install(TARGETS kybos_program DESTINATION kybos/bin COMPONENT python) # For kybos/_program.py
endif()
