#!/usr/bin/env bash
# Compares the crate with the commit of each release, by cargo-semver-checks' rules.
set -euo pipefail
cd "$(dirname "$0")/../.."

for record in tests/compat/*/commit; do
  # Told "minor", because cargo lets a 0.x release break anything, and Aura does not.
  cargo semver-checks --package aura-runtime --baseline-rev "$(<"$record")" --release-type minor --default-features
done
