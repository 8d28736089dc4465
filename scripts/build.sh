#!/usr/bin/env bash
# Writes the demo site, with the gallery and the editor inside it, to dist/ or to the folder given.
set -euo pipefail
out=dist
case ${1:-} in
  "") ;;
  -*) echo "usage: scripts/build.sh [DIR]" >&2 && exit 2 ;;
  /*) out=$1 ;;
  *) out=$PWD/$1 ;;
esac
cd "$(dirname "$0")/.."

go run ./internal/tool/gensite "$out"
