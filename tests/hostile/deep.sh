#!/usr/bin/env bash
# One part of `make test-deep`:  deep.sh asan | tsan | soak | fuzz TARGET
# They build through fuzz/Cargo.toml, which leaves out the generators that the library's own tests need.
set -euo pipefail
cd "$(dirname "$0")/../.."

# Sanitizers are unstable; this lets a stable compiler use them.
export RUSTC_BOOTSTRAP=1
host=$(rustc -vV | sed -n 's/^host: //p')
folder=$(mkdir -p "${CARGO_TARGET_DIR:-target}/deep" && cd "$_" && pwd)

# in_crate PART COMMAND [ARGUMENT...]. With --target, build scripts are not instrumented.
in_crate() {
  cargo "$2" --quiet --manifest-path fuzz/Cargo.toml --target "$host" --target-dir "$folder/$1" "${@:3}"
}

# hostile PART [ARGUMENT...]
hostile() { in_crate "$1" test --no-default-features --features saves --test hostile "${@:2}" --test-threads 1 --nocapture; }

case ${1:-} in
  asan)
    export RUSTFLAGS=-Zsanitizer=address
    AURA_SEED=${AURA_SEED:-10000} hostile asan --
    # A Rust program brings the sanitizer's runtime that goes with the library, so that is what the C suites link to.
    in_crate asan build --package aura-runtime
    runtime=$(find "$(rustc --print target-libdir)" -name 'librustc*_rt.asan.a')
    for suite in tests/c/*.c; do
      echo -n "$suite: "
      clang -std=c99 -g -fsanitize=address -Iinclude -c "$suite" -o "$folder/asan/suite.o"
      clang "$folder/asan/suite.o" -Wl,--whole-archive "$runtime" -Wl,--no-whole-archive \
        "$folder/asan/$host/debug/libaura.a" -lpthread -ldl -lm -o "$folder/asan/suite"
      "$folder/asan/suite"
    done
    ;;
  tsan)
    export RUSTFLAGS=-Zsanitizer=thread TSAN_OPTIONS=halt_on_error=1
    AURA_ROUNDS=${AURA_ROUNDS:-1000} hostile tsan -Zbuild-std -- races
    # Under the sanitizer no batch is cheap.
    in_crate tsan test --no-default-features --test parallel -Zbuild-std -- --skip a_cheap_batch
    ;;
  soak)
    hostile soak --release -- soak --ignored
    ;;
  fuzz)
    options=(-entropic=1)
    if [[ ${2:-} == packet ]]; then
      # These make it twice as quick. Packets are read in safe Rust, and `asan` runs the same host with every check on.
      export ASAN_OPTIONS=detect_stack_use_after_return=0:quarantine_size_mb=16
      options=(-entropic=0)
    fi
    # The library logs to stderr, which is closed; libFuzzer and the sanitizer keep their own copy of it.
    cargo fuzz run --codegen-units 16 --target-dir "$folder/fuzz" "${2:?name a target}" -- \
      -max_total_time="${AURA_FUZZ_SECONDS:-300}" -max_len=4096 -timeout=60 -malloc_limit_mb=1100 \
      -close_fd_mask=2 -verbosity=0 -print_funcs=0 -print_final_stats=1 "${options[@]}"
    ;;
  *)
    echo "deep.sh: '${1:-}' is no part; use asan, tsan, soak or fuzz TARGET" >&2
    exit 2
    ;;
esac
