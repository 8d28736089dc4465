#!/usr/bin/env bash
# Builds an archive of the command and the stock player for each target.
#
#   scripts/release.sh [-o DIR] [-v VERSION] [OS/ARCH ...]
#
# By default it writes to release/, for this machine.
set -euo pipefail

out=
version=
while getopts o:v: flag; do
  case $flag in
    o) mkdir -p "$OPTARG" && out=$(cd "$OPTARG" && pwd) ;;
    v) version=$OPTARG ;;
    *) exit 2 ;;
  esac
done
shift $((OPTIND - 1))

cd "$(dirname "$0")/.."
out=${out:-$PWD/release}
version=${version:-$(git describe --tags --always --dirty 2>/dev/null || echo unversioned)}
[ $# -gt 0 ] || set -- "$(go env GOHOSTOS)/$(go env GOHOSTARCH)"
if ! [[ $version =~ ^[A-Za-z0-9._+-]+$ ]]; then
  echo "release.sh: a version is made of letters, digits and . _ + -, not \"$version\"" >&2
  exit 2
fi

stage=$(mktemp -d)
trap 'rm -rf "$stage"' EXIT
mkdir -p "$out"
go run -trimpath ./cmd/flint bundle "$stage"

for target; do
  os=${target%/*}
  arch=${target#*/}
  name=flint-$version-$os-$arch
  mkdir "$stage/$name"
  cp -R LICENSE "$stage/flint-player" "$stage/$name/"
  CGO_ENABLED=0 GOOS=$os GOARCH=$arch go build -trimpath -ldflags "-s -w -X main.version=$version" \
    -o "$stage/$name/" ./cmd/flint
  CGO_ENABLED=0 GOOS=$os GOARCH=$arch go build -trimpath -ldflags "-s -w" \
    -o "$stage/$name/flint-player/" ./render/internal/kagecheck
  tar -czf "$out/$name.tar.gz" -C "$stage" "$name"
  echo "$out/$name.tar.gz"
done
