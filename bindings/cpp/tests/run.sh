#!/usr/bin/env bash
# Tests the C++ layer:  run.sh BUILD_FOLDER LIBRARY...   (from the root; `make test-cpp` supplies the tools)
set -euo pipefail

out=$1
libraries=("${@:2}")
tests=bindings/cpp/tests
headers=bindings/cpp/include
flags=(-std=c++17 -Iinclude "-I$headers" -Wall -Wextra -pedantic -Werror -Wshadow -Wconversion -Wsign-conversion
  -Wold-style-cast -Wundef)
bare=(-fno-exceptions -fno-rtti -DDOCTEST_CONFIG_NO_EXCEPTIONS_BUT_WITH_ALL_ASSERTS)
mkdir -p "$out"

fail() {
  echo "FAILED test-cpp: $*" >&2
  exit 1
}

# The words of some files that match a pattern, comments aside.
words() { sed -e 's://.*::' -e '/^ *\/\?\*/d' "${@:2}" | grep -oE "\b$1" | tr -d '(' | sort -u; }

covers_the_c_api() {
  local used missing
  used=$(words '(aura|AURA)_\w+' "$headers"/aura/*.hpp "$headers"/aura/detail/*.hpp)
  missing=$(words '(aura_\w+\(|AURA_\w+)' include/aura.h | grep -vE '^AURA_(H$|VERSION)' | comm -23 - <(echo "$used"))
  [[ -z $missing ]] || fail "the C++ headers do not use: $missing"
  for header in "$headers"/aura/*.hpp; do
    grep -qF "\"aura/${header##*/}\"" "$headers/aura.hpp" || fail "aura.hpp does not include $header"
  done
}

refuses_mistakes() {
  local errors text
  errors=$(g++ "${flags[@]}" -fsyntax-only -fno-diagnostics-show-caret "$tests/refused.cpp" 2>&1) && fail "refused.cpp compiled"
  while read -r text; do
    grep -q "error.*$text" <<<"$errors" || fail "no compiler error says '$text'"
  done < <(sed -n 's:.*// refused\: ::p' "$tests/refused.cpp")
}

# suite NAME COMPILER FLAG...
suite() {
  "${@:2}" "${flags[@]}" "$out/suite.cpp" "${libraries[@]}" -o "$out/$1"
  "$out/$1" --no-intro
  "$out/$1" --no-intro --no-skip --test-case="the host's allocator*"
}

# The example, after a host's macros: among_macros COMPILER FLAG...
among_macros() { "$1" "${flags[@]}" -include "$tests/macros.hpp" bindings/cpp/example.cpp "${@:2}"; }

with_gcc() {
  suite sanitized g++ -g1 -fsanitize=address,undefined -fno-sanitize-recover=all
}

with_clang() {
  suite bare clang++ "${bare[@]}"
  clang++ "${flags[@]}" -std=c++20 -fsyntax-only "$out/suite.cpp"
  among_macros clang++ -fsyntax-only
}

short_checks() {
  # Optimised, because some of gcc's warnings need that.
  among_macros g++ -O2 "${bare[@]}" "${libraries[@]}" -o "$out/example"
  "$out/example"
  refuses_mistakes
}

covers_the_c_api
for file in "$tests"/*.cpp; do
  [[ $file != */main.cpp && $file != */refused.cpp ]] || continue
  # From clang 22 on, doctest names its cases by line, which would clash between the files of this one unit.
  echo "#undef DOCTEST_COUNTER"
  echo "#define DOCTEST_COUNTER DOCTEST_CAT($(basename "$file" .cpp)_, __LINE__)"
  echo "#include \"$PWD/$file\""
done | cat "$tests/main.cpp" - >"$out/suite.cpp"

(with_clang; short_checks) >"$out/clang.log" 2>&1 &
clang=$!
trap 'wait' EXIT
with_gcc
wait $clang || { cat "$out/clang.log" && fail "see above"; }
cat "$out/clang.log"
