#!/usr/bin/env bash
# Builds the static library for the platforms that cannot run here, and checks the pages of Android's shared one.
set -euo pipefail
cd "$(dirname "$0")/../.."
folder=${CARGO_TARGET_DIR:-target}/cross/built

# build TARGET CRATE_TYPE [RUSTC_ARGUMENT...]. Unoptimised, since nothing runs it.
build() { cargo rustc --quiet --locked --lib --features allocator --target-dir "$folder" --target "$1" --crate-type "$2" -- "${@:3}"; }

for target in x86_64-pc-windows-msvc aarch64-apple-darwin aarch64-apple-ios aarch64-linux-android wasm32-unknown-emscripten; do
  build $target staticlib
  echo "built for $target"
done

# Without the NDK, Debian's linker and empty stand-ins for Android's own libraries give a file that can be inspected.
stand_ins=$PWD/build/cross/android
mkdir -p "$stand_ins"
for library in log unwind; do ar rc "$stand_ins/lib$library.a"; done
build aarch64-linux-android cdylib -Clinker=aarch64-linux-gnu-gcc -L "$stand_ins"
pages=$(readelf --program-headers --wide "$folder/aarch64-linux-android/debug/libaura.so" | awk '$1 == "LOAD" { print $NF }' | sort -u)
[[ $pages == 0x4000 ]] || { echo "Android's library is aligned to $pages, not to 16 KiB (0x4000)" && exit 1; }
echo "Android's shared library has 16 KiB pages"
