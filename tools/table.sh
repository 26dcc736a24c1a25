# shellcheck shell=bash disable=SC2034,SC2016 # with.sh reads the variables, and evaluates the probes.
# The tools that with.sh knows.

# Builds and runs an empty C++ program: compiles COMPILER HEADER [FLAG...]
compiles() {
  local scratch status=0
  scratch=$(mktemp -d)
  printf '#include <%s>\nint main() {}\n' "$2" |
    "$1" -x c++ -std=c++17 "${@:3}" - -o "$scratch/probe" && "$scratch/probe" || status=1
  rm -rf "$scratch"
  return $status
}

# Every compiler must see it, and conda-forge's do not look in /usr/include. So name a compiler before a header.
has_header() {
  local compiler
  for compiler in "${CXX:-c++}" $(command -v g++ clang++); do
    echo "#include <$1>" | "$compiler" -x c++ -std=c++17 -E - || return
  done
}

rust_targets=(aarch64-unknown-linux-gnu x86_64-pc-windows-msvc aarch64-apple-darwin aarch64-apple-ios
  aarch64-linux-android wasm32-unknown-emscripten)

has_rust_targets() {
  local target
  for target; do [[ -d $(rustc --print target-libdir --target "$target") ]] || return; done
}

has_rust_src() { [[ -d $(rustc --print sysroot)/lib/rustlib/src/rust/library ]]; }

# conda_rust VERSION [PACKAGE...]. The dependencies left out are a C toolchain, which the machine has.
conda_rust() {
  local package
  printf -- --no-deps
  for package in rust "rust-std-$HOSTTYPE-unknown-linux-gnu" "${@:2}"; do printf ' %s=%s' "$package" "$1"; done
}

# Sets, for one tool:
#   probe              succeeds if the tool works
#   conda, apt, crate  the packages that hold it; empty where there is none that does the job
#   manual             a further way to install it, only ever suggested
#   use                how an installed prefix is used: programs, headers, library, sysroot or dotnet
row() {
  probe="command -v $1" conda=$1 apt=$1 crate='' manual='' use=programs
  case $1 in
    cmake | doxygen | pkg-config | shellcheck) ;;
    actionlint) apt='' ;;
    graphviz) probe='command -v dot' ;;
    valgrind) probe='valgrind --quiet true' ;;
    g++) conda=gxx ;;
    clang) probe='compiles clang++ cstddef -fsanitize=address' conda='clang clangxx compiler-rt' apt='clang libclang-rt-dev' ;;
    doctest) probe='has_header doctest/doctest.h' apt=doctest-dev use=headers ;;
    entt) probe='has_header entt/signal/sigh.hpp' apt='' use=headers ;;
    taskflow) probe='has_header taskflow/core/declarations.hpp' apt='' use=headers ;;
    tbb) probe='pkg-config --atleast-version=2021 tbb' conda=tbb-devel apt=libtbb-dev use=library ;;
    sdl3) probe='pkg-config --atleast-version=3.4 sdl3' apt=libsdl3-dev use=library ;;
    dotnet) probe='dotnet --list-sdks | grep "^10\."' conda=dotnet-sdk=10 apt=dotnet-sdk-10.0 use=dotnet ;;
    # The oldest that the packages support.
    dotnet-8) probe='dotnet --version | grep "^8\."' conda=dotnet-sdk=8 apt=dotnet-sdk-8.0 use=dotnet ;;
    mono) probe='command -v mono && command -v mcs' conda='' apt=mono-devel ;;
    cargo-fuzz | cargo-semver-checks) conda='' apt='' crate=$1 ;;
    python) probe='command -v python3' apt=python3 ;;
    mingw) probe='command -v x86_64-w64-mingw32-gcc' conda='' apt=gcc-mingw-w64-x86-64-win32 ;;
    wine) conda='' apt='wine wine64' ;;
    gcc-aarch64) probe='echo "#include <stdio.h>" | aarch64-linux-gnu-gcc -E -' conda='' apt='gcc-aarch64-linux-gnu libc6-dev-arm64-cross' ;;
    qemu) probe='command -v qemu-aarch64' conda='' apt=qemu-user ;;
    # glibc 2.17, the oldest that Rust supports.
    sysroot-linux-x64 | sysroot-linux-arm64)
      probe='[[ -d ${AURA_SYSROOT:-} ]]' conda=sysroot_linux-64=2.17 apt='' use=sysroot
      [[ $1 == *x64 ]] || conda=sysroot_linux-aarch64=2.17
      ;;
    # A compiler with the standard library's source, for -Zbuild-std.
    rust-src)
      probe=has_rust_src
      conda=$(conda_rust 1.95.0 rust-src) apt='' manual='rustup component add rust-src'
      ;;
    rust-arm64)
      probe='has_rust_targets aarch64-unknown-linux-gnu'
      conda=$(conda_rust 1.93.1 rust-std-aarch64-unknown-linux-gnu) apt='' manual='rustup target add aarch64-unknown-linux-gnu'
      ;;
    # conda-forge has only the source of this standard library.
    rust-mingw)
      probe='has_rust_targets x86_64-pc-windows-gnu || has_rust_src'
      conda=$(conda_rust 1.95.0 rust-src) apt='' manual='rustup target add x86_64-pc-windows-gnu'
      ;;
    rust-targets)
      probe="has_rust_targets ${rust_targets[*]}"
      conda=$(conda_rust 1.93.1 "${rust_targets[@]/#/rust-std-}") apt='' manual="rustup target add ${rust_targets[*]}"
      ;;
    # rust-1.85, say: that version and no other.
    rust-1.*)
      probe="rustc --version | grep -F 'rustc ${1#rust-}.'"
      conda=$(conda_rust "${1#rust-}.0") apt='' manual="rustup override set ${1#rust-}"
      ;;
    *) return 1 ;;
  esac
}
