#!/usr/bin/env bash
# Measures Flint beside its peers. Run it on a quiet machine.
set -euo pipefail
cd "$(dirname "$0")/../bench"

case ${1:-} in
ecs | collision | logic | draw | start) ;;
*)
  echo "usage: scripts/bench.sh ecs|collision|logic|draw|start [--json] [--rounds N] [--only WORKLOAD] [--plain]" >&2
  exit 2
  ;;
esac

[ -d node_modules ] || npm ci --no-audit --no-fund --loglevel=error >&2
exec go run "./$1" "${@:2}"
