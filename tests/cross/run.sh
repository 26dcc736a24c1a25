#!/usr/bin/env bash
# Runs the C tests against the libraries that `make dist` ships for one platform:  tests/cross/run.sh win-x64
set -euo pipefail
cd "$(dirname "$0")/../.."
rid=${1:?name a platform}
work=build/cross/$rid

tools/native.sh "$rid"
[[ $rid != linux-* ]] || tests/install/glibc.sh "build/native/$rid/libaura.so"
options=(-Daura_DIR="$PWD/build/prefix/$rid/lib/cmake/aura")
[[ $rid == "$(tools/rid.sh)" ]] || options+=(--toolchain "$PWD/cmake/toolchains/$rid.cmake")
cmake -S tests/cross -B "$work" "${options[@]}" >/dev/null
cmake --build "$work" --parallel 2 >/dev/null

if [[ $rid == win-x64 ]]; then
  # A Windows of its own, which offers to download nothing. It links to /, so it stays out of the source tree.
  WINEPREFIX=$(mktemp -d)
  export WINEPREFIX WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml='
  trap 'wineserver --wait; rm -rf "$WINEPREFIX"' EXIT
  # Wine's services start here, where they cannot hold a test's output open and make ctest wait.
  wineserver --persistent=10 >/dev/null 2>&1
  wine wineboot >/dev/null 2>&1
  imports=$(x86_64-w64-mingw32-objdump -p build/native/win-x64/aura.dll | sed -n 's/.*DLL Name: //p')
  if grep -i '^lib' <<<"$imports"; then echo "aura.dll needs these MinGW libraries, which Windows lacks" && exit 1; fi
fi
ctest --test-dir "$work" --no-tests=error --output-on-failure
