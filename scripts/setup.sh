# Sourced by scripts/test and .ci/run: installs what the tests need, and puts .venv first on the PATH.

have() { command -v "$1" >/dev/null; }

# install_system DEBIAN_PACKAGE HOMEBREW_FORMULA
install_system() {
  echo "Installing $1"
  if have apt-get; then
    local sudo=""
    [ "$(id -u)" = 0 ] || sudo=sudo
    [ -n "${package_lists_fresh:-}" ] || $sudo apt-get update -qq
    package_lists_fresh=yes
    $sudo env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq "$1" >/dev/null
  elif have brew; then
    brew install "$2"
  else
    echo "Please install $1, which the tests need, and run this again." >&2
    exit 1
  fi
}

export PATH="$PWD/.venv/bin:$PATH:/usr/sbin:$PWD/.venv-uv/bin"
# Without bytecode, each of the many servers that the tests start spends seconds compiling its libraries.
unset PYTHONDONTWRITEBYTECODE

have pg_ctl || compgen -G "/usr/lib/postgresql/*/bin/pg_ctl" >/dev/null || install_system postgresql postgresql
have nginx || install_system nginx-light nginx
have openssl || install_system openssl openssl
if ! have uv; then
  python3 -c "import ensurepip" 2>/dev/null || install_system python3-venv python
  python3 -m venv .venv-uv
  .venv-uv/bin/pip install --quiet uv
fi
uv sync --quiet --all-extras --compile-bytecode

if ! have "${CHROMIUM:-chromium}" && ! have chromium-browser && ! have google-chrome; then
  if grep -qs '^ID=debian' /etc/os-release; then
    install_system chromium chromium
  else
    playwright install --with-deps chromium
  fi
fi
