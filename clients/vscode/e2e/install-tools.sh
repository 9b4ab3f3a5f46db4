#!/bin/sh
# Installs code-server (from conda-forge) and Chromium (from Debian) where they are missing.
# Prints the variables that the end-to-end test reads:
#
#     tools=$(clients/vscode/e2e/install-tools.sh) && eval "$tools"
set -eu

code_server=${CODE_SERVER:-$(command -v code-server || true)}
if [ -z "$code_server" ]; then
    prefix=${XDG_CACHE_HOME:-$HOME/.cache}/lexlint/code-server
    code_server=$prefix/bin/code-server
    if [ ! -x "$code_server" ]; then
        micromamba create -y -q -p "$prefix" -c conda-forge --override-channels code-server >&2
    fi
fi

chromium=${CHROMIUM:-$(command -v chromium || true)}
if [ -z "$chromium" ]; then
    sudo=$([ "$(id -u)" = 0 ] || echo sudo)
    $sudo apt-get update -qq >&2
    $sudo env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends chromium >&2
    chromium=$(command -v chromium)
fi

printf 'export CODE_SERVER="%s" CHROMIUM="%s"\n' "$code_server" "$chromium"
