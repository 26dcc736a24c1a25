# What the target platform calls the libraries, and what they need. A name is empty where there is no such file.
#   aura_static, aura_shared, aura_import  the files that cargo writes
#   aura_shared_file, aura_soname          the shared library as installed, and as programs ask for it
#   aura_link_arguments                    for linking the shared library
#   aura_system_libraries                  libraries and options for linking a program with the static one
foreach(name shared import shared_file soname link_arguments system_libraries elf)
  set(aura_${name} "")
endforeach()
set(aura_static libaura.a)

if(AURA_RUST_TARGET)
  set(aura_target "${AURA_RUST_TARGET}")
elseif(CMAKE_CROSSCOMPILING)
  message(FATAL_ERROR "To build Aura for ${CMAKE_SYSTEM_NAME}, set AURA_RUST_TARGET to the Rust target, "
                      "such as aarch64-linux-android. `rustc --print target-list` names them all.")
else()
  execute_process(COMMAND "${AURA_CARGO}" -vV OUTPUT_VARIABLE aura_target COMMAND_ERROR_IS_FATAL ANY)
  string(REGEX REPLACE ".*host: ([^\r\n]+).*" "\\1" aura_target "${aura_target}")
endif()

if(aura_target MATCHES "windows")
  set(aura_shared aura.dll)
  set(aura_shared_file aura.dll)
  set(aura_system_libraries advapi32 bcrypt dbghelp ntdll userenv ws2_32)
  if(aura_target MATCHES "msvc")
    set(aura_static aura.lib)
    set(aura_import aura.dll.lib)
  else()
    set(aura_import libaura.dll.a)
  endif()
elseif(aura_target MATCHES "darwin")
  set(aura_shared libaura.dylib)
  set(aura_shared_file libaura.${PROJECT_VERSION_MAJOR}.dylib)
  set(aura_soname @rpath/${aura_shared_file})
  set(aura_link_arguments -Wl,-install_name,${aura_soname} -Wl,-headerpad_max_install_names)
elseif(aura_target MATCHES "emscripten")
  # Rust unwinds with WebAssembly's own exceptions, and the program must be linked for the same kind.
  set(aura_system_libraries -fwasm-exceptions)
elseif(aura_target MATCHES "apple|wasm")
  # These link statically, as Emscripten does.
else()
  set(aura_elf TRUE)
  set(aura_shared libaura.so)
  if(aura_target MATCHES "android")
    set(aura_shared_file libaura.so) # An APK's libraries have no version in their names.
    set(aura_system_libraries dl log m)
  else()
    set(aura_shared_file libaura.so.${PROJECT_VERSION_MAJOR})
    set(aura_system_libraries pthread dl m)
  endif()
  set(aura_soname ${aura_shared_file})
  set(aura_link_arguments -Wl,-soname,${aura_soname})
endif()
