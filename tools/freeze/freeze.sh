#!/usr/bin/env bash
# Keeps this version's C, C++, C# and Rust APIs in tests/compat/VERSION/. `make freeze` supplies the tools.
set -euo pipefail
cd "$(dirname "$0")/../.."
version=$(sed -n 's/^version = "\(.*\)"/\1/p' Cargo.toml)
folder=tests/compat/$version
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

fail() {
  echo "freeze.sh: $1" >&2
  exit 1
}

[[ ! -e $folder/aura.h ]] || fail "$version is frozen already; raise the version in Cargo.toml"
git diff --quiet HEAD -- . ':!tests/compat' || fail "commit your changes first, because the release's commit is recorded"

git rev-parse HEAD >"$scratch/commit"
cp include/aura.h "$scratch"

# Only this description of the crate needs an unstable option. The library does not.
RUSTC_BOOTSTRAP=1 cargo rustdoc --quiet --lib --target-dir build/freeze -- -Zunstable-options --output-format json
python3 tools/freeze/rust.py build/freeze/doc/aura.json >"$scratch/api.rs"

bindings/csharp/run.sh freeze "$version" >"$scratch/Api.cs"

# The earlier releases' programs use their templates, so this one needs only the new ones.
mkdir -p "$folder"
[[ -e $folder/program.cpp ]] || printf '// Uses the templates that are new in %s.\n#include <aura.hpp>\n\nint main() {}\n' \
  "$version" >"$folder/program.cpp"
python3 tools/freeze/cpp.py "$version" tests/compat/*/program.cpp >"$scratch/api.hpp"

cp "$scratch"/* "$folder"
sed -e "\$i\\
    #[path = \"$version/api.rs\"] mod v${version//./_};" tests/compat/main.rs >"$scratch/main.rs"
cp "$scratch/main.rs" tests/compat/main.rs
echo "wrote $folder"
