#!/usr/bin/env bash
# Takes Aura in each way that docs/install.md describes, from a folder outside the checkout.
#   tests/install/run.sh [CASE...]    after `make native-host library`
set -euo pipefail
root=$(cd "$(dirname "$0")/../.." && pwd)
cd "$root"
rid=$(tools/rid.sh)
cargo_dir=$(cd "${CARGO_TARGET_DIR:-target}" && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
unset CARGO_TARGET_DIR MAKEFLAGS MFLAGS

cp -R tests/install/consumer "$scratch"
cd "$scratch"
# Every case that takes a built Aura takes the archive, so its prefix has moved since it was installed.
tar xzf "$("$root/tools/archive.sh" . "$rid")"
mv aura-*-"$rid" prefix
prefix=$scratch/prefix
export PKG_CONFIG_PATH=$prefix/lib/pkgconfig

# What is built from source here need not be fast, and shares its dependencies in FetchContent's default folder.
export CARGO_PROFILE_DIST_OPT_LEVEL=0
shared_dir=$scratch/fetch/_deps/aura-build/cargo

fail() { echo "$*" && exit 1; }
compile() { cc -std=c99 -Wall -Wextra -pedantic -Werror "$@"; }
needs() { readelf --dynamic "$1" | sed -n 's/.*(NEEDED).*\[\(.*\)\]/\1/p'; }
exports() { nm --defined-only --extern-only "$@" | awk 'NF == 3 { print $3 }' | sort; }
declared() { cc -E -P "$prefix/include/aura.h" | grep -oE '\baura_[a-z0-9_]+\(' | tr -d '(' | sort -u; }

# consume FOLDER [CMAKE_OPTION...]
consume() {
  cmake -S consumer -B "$@"
  cmake --build "$1" --parallel 2
  ctest --test-dir "$1" --no-tests=error --output-on-failure
  [[ $(needs "$1/c_shared") == *libaura.so.0* ]] || fail "aura::aura did not link by the SONAME"
  [[ $(needs "$1/c_static") != *aura* ]] || fail "aura::static linked the shared library"
}

# refused TEXT [CMAKE_OPTION...]
refused() {
  local output
  if output=$(cmake "${@:2}" 2>&1); then fail "cmake accepted ${*:2}"; fi
  [[ $(tr -s ' \n' ' ' <<<"$output") == *"$1"* ]] || fail "$output"
}

case_libraries() {
  local shared=$prefix/lib/libaura.so size
  cmp "$root/LICENSE" "$prefix/LICENSE"
  size=$(wc -c <"$shared")
  echo "$size bytes" >note
  [[ $size -le 2097152 ]] || fail "the shared library is over 2 MiB"
  "$root/tests/install/glibc.sh" "$shared"
  if needs "$shared" | grep -vE '^(lib(c|m|dl|pthread|rt|gcc_s)\.so|ld-linux)'; then fail "those are not the C runtime"; fi
  diff <(declared) <(exports --dynamic "$shared")
  diff <(declared) <(exports "$prefix/lib/libaura.a")
}

case_find_package() {
  cp -RP prefix "moved prefix"
  consume package -DCMAKE_PREFIX_PATH="$scratch/moved prefix" -DAURA_COMPONENTS=saves
  if grep -rF "$root" "$prefix/lib/cmake" "$prefix/lib/pkgconfig"; then fail "those name the checkout"; fi
}

# shellcheck disable=SC2046 # Lists of flags.
case_pkg_config() {
  compile consumer/frames.c $(pkg-config --cflags --libs aura) -o pkg_shared
  LD_LIBRARY_PATH=$prefix/lib ./pkg_shared
  compile -static consumer/frames.c $(pkg-config --static --cflags --libs aura) -o pkg_static
  ./pkg_static
}

case_add_subdirectory() {
  # With the options of the shipped build, cargo has nothing to compile again.
  local options=() option
  while read -r option; do options+=("-D$option"); done < <(grep -E '^AURA_(RUST|LINK|CARGO)_' "$root/build/cmake/$rid/CMakeCache.txt")
  unset CARGO_PROFILE_DIST_OPT_LEVEL
  consume subdirectory -DAURA_FOLDER="$root" "${options[@]}"
  cmake --install subdirectory --prefix unwanted
  [[ ! -e unwanted ]] || fail "Aura added itself to the project's installation"
  refused 'set AURA_RUST_TARGET' -S "$root" -B cross -DCMAKE_SYSTEM_NAME=Linux
}

# From a repository that holds the checkout as it stands, committed or not. This one also leaves saves out.
case_fetch_content() {
  git init --quiet origin
  git -C origin symbolic-ref HEAD refs/heads/main
  git -C "$root" --git-dir="$scratch/origin/.git" --work-tree=. add --all
  git -C origin -c user.name=test -c user.email=test@example.com -c commit.gpgsign=false commit --quiet --message Aura
  consume fetch -DAURA_URL="file://$scratch/origin" -DAURA_SAVES=OFF -DAURA_INSTALL=ON
  if git -C fetch/_deps/aura-src status --porcelain --ignored | grep .; then fail "the build wrote those into the sources"; fi

  cmake --install fetch --prefix lean
  if exports --dynamic lean/lib*/libaura.so | grep '^aura_save_'; then fail "those should have been left out"; fi
  refused "no component 'saves'" -S consumer -B lean-user -Daura_DIR="$(echo "$scratch"/lean/lib*/cmake/aura)" -DAURA_COMPONENTS=saves
}

# Emscripten is not needed to see what a program would be linked with.
case_emscripten_flag() {
  cmake -S consumer -B web -DAURA_FOLDER="$root" -DAURA_RUST_TARGET=wasm32-unknown-emscripten -DAURA_INSTALL=ON -G 'Unix Makefiles'
  for program in c_shared cpp_static; do grep -F ' -fwasm-exceptions' "web/CMakeFiles/$program.dir/link.txt"; done
  grep '^Libs:.* -fwasm-exceptions' web/aura/aura.pc
}

case_unload() {
  compile consumer/unload.c -lpthread -ldl -o unload
  local plugin=(-shared -fPIC -I"$prefix/include" consumer/plugin.c)
  compile "${plugin[@]}" -L"$prefix/lib" -laura -Wl,-rpath,"$prefix/lib" -o linking.so
  ./unload ./linking.so "$prefix/lib/libaura.so"
  compile "${plugin[@]}" "$prefix/lib/libaura.a" -lpthread -ldl -lm -Wl,-z,nodelete,--exclude-libs,libaura.a -o embedding.so
  ./unload ./embedding.so ./embedding.so
  diff <(echo plugin_run) <(exports --dynamic embedding.so)
}

case_second_rust_library() {
  beside() { compile -I"$prefix/include" consumer/beside.c "$@" -lpthread -ldl -lm -o beside && ./beside; }
  rustc --edition 2021 --crate-type staticlib consumer/other.rs -o plain.a
  rustc --edition 2021 --crate-type staticlib consumer/other.rs -Clto -o whole.a
  for other in plain.a whole.a; do
    beside "$prefix/lib/libaura.a" "$other"
    beside "$other" "$prefix/lib/libaura.a"
  done
  beside "$cargo_dir/release/libaura.a" plain.a
}

case_allocator() {
  compile -I"$prefix/include" consumer/allocator.c "$prefix/lib/libaura.a" -lpthread -ldl -lm -o arena_static
  compile -I"$prefix/include" consumer/allocator.c -L"$prefix/lib" -laura -Wl,-rpath,"$prefix/lib" -o arena_shared
  ./arena_static
  ./arena_shared
  valgrind --quiet --error-exitcode=1 --leak-check=full --show-leak-kinds=all --errors-for-leak-kinds=all ./arena_shared
}

case_cargo_package() {
  # Building the consumer is the verification.
  cargo package --manifest-path "$root/Cargo.toml" --locked --allow-dirty --no-verify --target-dir packaged
  mkdir consumer/aura
  tar xzmf packaged/package/aura-runtime-*.crate --strip-components 1 -C consumer/aura
  cp consumer/aura/Cargo.lock consumer
  mv consumer/Cargo.toml.in consumer/Cargo.toml
  cargo run --manifest-path consumer/Cargo.toml --profile dist --target-dir "$shared_dir"
}

[[ $# -gt 0 ]] || set -- libraries find_package pkg_config emscripten_flag unload second_rust_library \
  allocator fetch_content add_subdirectory cargo_package
failed=0
for name in "$@"; do
  started=$SECONDS
  : >note
  # In the background, because `set -e` does not reach into a condition.
  "case_$name" >log 2>&1 &
  if wait $!; then result=passed; else result=FAILED failed=1 && tail -n 40 log; fi
  echo "install: $name $result in $((SECONDS - started)) s $(<note)"
done
[[ $failed == 0 ]]
