#!/usr/bin/env bash
# Says where `pip install pbem` would choose a release that has no wheel, and so need a compiler.
#     tools/check_wheels.sh [PLATFORM...]    # As uv names them. By default, those that we support.
set -euo pipefail
cd "$(dirname "$0")/.."
[ $# -gt 0 ] || set -- {x86_64,aarch64}-{apple-darwin,manylinux_2_28} x86_64-pc-windows-msvc

resolve() {
    .venv/bin/uv pip compile -q --no-header --no-annotate --python .venv/bin/python \
        pyproject.toml --extra postgres --python-platform "$platform" --python-version "$python" "$@"
}

status=0
for platform; do
    for python in 3.11 3.12 3.13 3.14; do
        echo "== $platform, Python $python"
        built=$(resolve --only-binary :all:) && diff <(resolve) <(echo "$built") || status=1
    done
done
exit $status
