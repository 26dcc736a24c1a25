#!/usr/bin/env bash
# Holds the C and C++ headers and the library to every frozen release:  check.sh LIBRARY_FOLDER
set -euo pipefail
library=$(cd "${1:?name the folder of the shared library}" && pwd)
cd "$(dirname "$0")/../.."
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

cc=("${CC:-cc}" -Wall -Wextra -pedantic -Werror)
link=(-L"$library" -laura "-Wl,-rpath,$library")
# 32-bit Windows and ARM align doubles to 8. Freestanding, it needs no 32-bit C library.
narrow=(-m32 -malign-double -ffreestanding)
widths=(64)
[[ $HOSTTYPE != x86_64 ]] || widths+=(32)

fail() {
  echo "check.sh: $1" >&2
  exit 1
}

# syntax WIDTH ARGUMENT...
syntax() {
  if [[ $1 == 32 ]]; then set -- "${narrow[@]}" "${@:2}"; else shift; fi
  "${cc[@]}" -fsyntax-only "$@"
}

# keeps FOLDER: whether the aura.h there has kept what claims.c claims.
keeps() {
  local width
  for width in "${widths[@]}"; do syntax "$width" -std=c11 -I"$1" "$scratch/claims.c" || return; done
}

# first_sizes HEADER: claims that each struct that no earlier header had has a FIRST_SIZE of its size in this one.
first_sizes() {
  local type size
  while read -r type size; do
    if grep -q "^} $type;" "$1"; then
      echo "_Static_assert($size == sizeof(struct frozen_$type), \"FIRST_SIZE is not the size of $type in $1\");"
    else
      echo "$type $size" >&3
    fi
  done <"$scratch/unclaimed" 3>"$scratch/later"
  mv "$scratch/later" "$scratch/unclaimed"
}

for width in "${widths[@]}"; do syntax "$width" -std=c99 -Wpadded -x c include/aura.h; done
"${CXX:-c++}" "${cc[@]:1}" -fsyntax-only -std=c++11 -x c++ include/aura.h

find src/ffi -name '*.rs' -exec awk -f tests/compat/first_sizes.awk {} + >"$scratch/unclaimed"
[[ $(wc -l <"$scratch/unclaimed") == $(grep -c '^  uint32_t struct_size;' include/aura.h) ]] ||
  fail "first_sizes.awk did not find a FIRST_SIZE for each struct that has a struct_size"

for frozen in $(printf '%s\n' tests/compat/*/aura.h | sort -V); do
  release=$(dirname "$frozen")
  { awk -f tests/compat/claims.awk "$frozen" && first_sizes "$frozen"; } >"$scratch/claims.c"
  keeps include || fail "include/aura.h has changed what $frozen declares; a release may only add"
  "${cc[@]}" -std=c11 -Iinclude "$scratch/claims.c" "${link[@]}" -o "$scratch/claims"
  "$scratch/claims" || fail "the library is older than its header"
  for program in host sizes; do
    "${cc[@]}" -std=c99 -I"$release" tests/compat/$program.c "${link[@]}" -o "$scratch/$program"
    "$scratch/$program"
  done
  # The C++ layer is all headers, so an old program is compiled against the current ones.
  "${CXX:-c++}" "${cc[@]:1}" -std=c++17 -Iinclude -Ibindings/cpp/include -include "$release/api.hpp" \
    "$release/program.cpp" "${link[@]}" -o "$scratch/program"
  "$scratch/program"
  echo "C and C++ are compatible with $(basename "$release")"
done

{ awk -f tests/compat/claims.awk include/aura.h && first_sizes include/aura.h; } >"$scratch/claims.c"
keeps include || fail "a struct that is not released yet should have a FIRST_SIZE of size_of::<Self>()"

# The comparison itself: it must see each kind of change, and let additions through.
awk -f tests/compat/claims.awk include/aura.h >"$scratch/claims.c"
survives() {
  sed "$1" include/aura.h >"$scratch/aura.h"
  ! cmp -s include/aura.h "$scratch/aura.h" || fail "'$1' changes nothing in the header"
  keeps "$scratch" 2>/dev/null
}
for change in \
  's/^#define AURA_ERR_BUSY 3/#define AURA_ERR_BUSY 33/' \
  '/^#define AURA_FRAME_EXACT /d' \
  '/ aura_scheduler_pause(/d' \
  '/ aura_scheduler_frame(/s/double/float/' \
  '/(\*aura_clock_fn)/s/uint64_t/int64_t/' \
  's/^  double fixed_dt;/  double inserted; &/' \
  's/^  int32_t order;/  uint32_t order;/' \
  's/^} aura_culprit_t;/  double added; &/'; do
  ! survives "$change" || fail "the comparison misses the change '$change'"
done
survives 's/^} aura_system_desc_t;/  double added; & void aura_added(void);/' || fail "the comparison refuses an addition"
