#!/usr/bin/env bash
# Builds the libraries for one platform, named as .NET names it:  tools/native.sh linux-x64
# Leaves an installed prefix in build/prefix/RID/, and the shared library alone in build/native/RID/.
set -euo pipefail
cd "$(dirname "$0")/.."

rid=${1:?name a platform: the one that tools/rid.sh prints, win-x64 or linux-arm64}
cargo_dir=${CARGO_TARGET_DIR:-target}/native
case $rid in
  "$(tools/rid.sh)") target=$(rustc --print host-tuple) options=(-DAURA_RUST_TARGET="$target") ;;
  linux-arm64 | win-x64)
    toolchain=$PWD/cmake/toolchains/$rid.cmake
    target=$(sed -n 's/^set(AURA_RUST_TARGET \([^ ]*\).*/\1/p' "$toolchain") options=(--toolchain "$toolchain")
    ;;
  *) echo "native.sh: cannot build for '$rid'; choose from $(tools/rid.sh), win-x64 and linux-arm64" >&2 && exit 2 ;;
esac

# conda-forge has no ready-made standard library for MinGW. Building one takes an unstable option.
if [[ ! -d $(rustc --print target-libdir --target "$target") ]]; then
  export RUSTC_BOOTSTRAP=1 CARGO_UNSTABLE_BUILD_STD=std,panic_unwind
fi

# A library needs the glibc that it was linked against, so the shipped one is linked against an old one.
if [[ $rid == linux-* && ${AURA_SYSROOT:-} ]]; then
  options+=(-DAURA_LINK_OPTIONS="--sysroot=$AURA_SYSROOT;-B$AURA_SYSROOT/usr/lib64;-L$AURA_SYSROOT/usr/lib64")
elif [[ $rid == linux-* ]]; then
  echo "native.sh: without AURA_SYSROOT, the library for $rid needs a newer glibc than a released one" >&2
fi

mkdir -p "$cargo_dir"
work=build/cmake/$rid prefix=build/prefix/$rid
rm -rf "$work" "$prefix"
cmake -S . -B "$work" "${options[@]}" -DCMAKE_INSTALL_LIBDIR=lib -DCMAKE_INSTALL_MESSAGE=NEVER \
  -DAURA_CARGO_TARGET_DIR="$(cd "$cargo_dir" && pwd)" >/dev/null
cmake --build "$work" >/dev/null
cmake --install "$work" --prefix "$prefix" >/dev/null

case $rid in
  win-*) library=bin/aura.dll ;;
  osx-*) library=lib/libaura.dylib ;;
  *) library=lib/libaura.so ;;
esac
mkdir -p "build/native/$rid"
cp -L "$prefix/$library" "build/native/$rid/"
