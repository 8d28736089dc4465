#!/usr/bin/env bash
# Writes the demo site, with the example games inside it, to dist/ or to the folder given.
set -euo pipefail
out=dist
case ${1:-} in
  "") ;;
  -*) echo "usage: scripts/build.sh [DIR]" >&2 && exit 2 ;;
  /*) out=$1 ;;
  *) out=$PWD/$1 ;;
esac
cd "$(dirname "$0")/.."

# The demo goes first: a first build wants an empty folder, and a later one leaves what it did not write.
go run ./cmd/flint build web/demo -o "$out"
go run ./cmd/flint build examples/platformer -o "$out/examples/platformer"
go run ./cmd/flint build examples/arena -o "$out/examples/arena"
