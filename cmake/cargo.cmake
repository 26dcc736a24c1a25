# The target aura_libraries, which runs cargo and leaves the finished libraries in ${aura_output}.
set(aura_output "${PROJECT_BINARY_DIR}/lib")
set(aura_shared_path "")
set(aura_import_path "")
file(MAKE_DIRECTORY "${aura_output}")

# --locked keeps cargo from writing into the source tree.
set(arguments --locked --lib --features allocator --profile dist --target-dir "${AURA_CARGO_TARGET_DIR}"
              --crate-type staticlib)
set(built "${AURA_CARGO_TARGET_DIR}/dist")
if(AURA_RUST_TARGET)
  list(APPEND arguments --target ${AURA_RUST_TARGET})
  set(built "${AURA_CARGO_TARGET_DIR}/${AURA_RUST_TARGET}/dist")
endif()
if(NOT AURA_SAVES)
  list(APPEND arguments --no-default-features)
endif()

# With whole-program optimisation, LLVM's usual limits copy a great deal of cold code. The hot paths ask to be inlined.
set(rustc_arguments -Cllvm-args=-inline-threshold=45 -Cllvm-args=-inlinehint-threshold=90)
if(aura_shared)
  list(APPEND arguments --crate-type cdylib)
  if(CMAKE_CROSSCOMPILING AND NOT MSVC)
    list(APPEND rustc_arguments "-Clinker=${CMAKE_C_COMPILER}")
    if(CMAKE_C_COMPILER_TARGET)
      list(APPEND aura_link_arguments --target=${CMAKE_C_COMPILER_TARGET})
    endif()
    if(CMAKE_SYSROOT)
      list(APPEND aura_link_arguments "--sysroot=${CMAKE_SYSROOT}")
    endif()
  endif()
  list(APPEND aura_link_arguments ${AURA_LINK_OPTIONS})
  list(TRANSFORM aura_link_arguments PREPEND -Clink-arg=)
  list(APPEND rustc_arguments ${aura_link_arguments})
endif()

# Copies keep their dates until their contents change, so that programs are not linked again for nothing.
set(copy COMMAND "${CMAKE_COMMAND}" -E copy_if_different)
set(steps "")
set(products "${aura_output}/${aura_static}")
if(aura_elf)
  # One object whose only global symbols are aura_*. Otherwise Rust's runtime would clash with the copy in another
  # Rust library, and be exported by a plugin that embeds this one.
  set(sealed "${PROJECT_BINARY_DIR}/sealed")
  file(MAKE_DIRECTORY "${sealed}")
  list(APPEND steps
    COMMAND "${CMAKE_LINKER}" -r -u aura_version "${built}/libaura.a" -o "${sealed}/aura.o"
    COMMAND "${CMAKE_OBJCOPY}" --wildcard "--keep-global-symbol=aura_*" --strip-debug
            --remove-section=.group --remove-section=.llvmbc --remove-section=.llvmcmd "${sealed}/aura.o"
    COMMAND "${CMAKE_AR}" rcsD "${sealed}/libaura.a" "${sealed}/aura.o"
    ${copy} "${sealed}/libaura.a" "${aura_output}")
else()
  list(APPEND steps ${copy} "${built}/${aura_static}" "${aura_output}")
endif()
if(aura_shared)
  set(aura_shared_path "${aura_output}/${aura_shared_file}")
  list(APPEND steps ${copy} "${built}/${aura_shared}" "${aura_shared_path}")
endif()
if(aura_import)
  set(aura_import_path "${aura_output}/${aura_import}")
  list(APPEND steps ${copy} "${built}/${aura_import}" "${aura_import_path}")
endif()

# Cargo knows what is stale, so it runs every time. It cannot reach make's job server from here, and would warn.
add_custom_target(aura_libraries ALL
  COMMAND "${CMAKE_COMMAND}" -E env --unset=MAKEFLAGS --unset=MFLAGS "${AURA_CARGO}" rustc ${arguments} -- ${rustc_arguments}
  ${steps}
  BYPRODUCTS ${products} ${aura_shared_path} ${aura_import_path}
  WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}"
  COMMENT "Building Aura with cargo"
  USES_TERMINAL VERBATIM)
