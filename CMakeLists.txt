# Builds Aura with cargo, and gives the targets that docs/install.md lists.
cmake_minimum_required(VERSION 3.21...4.0)

file(STRINGS "${CMAKE_CURRENT_LIST_DIR}/Cargo.toml" aura_version REGEX "^version = " LIMIT_COUNT 1)
string(REGEX MATCH "[0-9]+\\.[0-9]+\\.[0-9]+" aura_version "${aura_version}")
project(aura VERSION ${aura_version} DESCRIPTION "Owns the frame for an engine, behind a C ABI" LANGUAGES C)
include(GNUInstallDirs)

option(AURA_SAVES "Build schemas, migrations and save slots" ON)
option(AURA_INSTALL "Add Aura's files to `cmake --install`" ${PROJECT_IS_TOP_LEVEL})
set(AURA_RUST_TARGET "" CACHE STRING "The Rust target to build for; empty for this machine")
set(AURA_LINK_OPTIONS "" CACHE STRING "A list of further options for linking the shared library")
set(AURA_CARGO_TARGET_DIR "${PROJECT_BINARY_DIR}/cargo" CACHE PATH "Where cargo builds")

find_program(AURA_CARGO cargo PATHS "$ENV{HOME}/.cargo/bin" "$ENV{USERPROFILE}/.cargo/bin" NO_CMAKE_FIND_ROOT_PATH)
if(NOT AURA_CARGO)
  message(FATAL_ERROR "Aura is built with cargo, which was not found. Install Rust, set AURA_CARGO to cargo's path, "
                      "or use an archive from `make dist` with find_package(aura).")
endif()

include(cmake/platform.cmake)
include(cmake/cargo.cmake)
include(cmake/aura-targets.cmake)

aura_add_targets(
  GLOBAL
  STATIC "${aura_output}/${aura_static}"
  SHARED ${aura_shared_path}
  IMPORT ${aura_import_path}
  SONAME ${aura_soname}
  INCLUDE "${PROJECT_SOURCE_DIR}/include"
  CPP_INCLUDE "${PROJECT_SOURCE_DIR}/bindings/cpp/include"
  SYSTEM_LIBRARIES ${aura_system_libraries})
add_dependencies(aura::aura aura_libraries)
add_dependencies(aura::static aura_libraries)

if(AURA_INSTALL)
  include(cmake/install.cmake)
endif()
