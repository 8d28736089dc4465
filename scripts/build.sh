#!/usr/bin/env bash
# Writes the demo site to dist/.
set -euo pipefail
cd "$(dirname "$0")/.."
exec go run ./cmd/flint build web/demo -o dist "$@"
