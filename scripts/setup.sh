# Sourced by scripts/test and .ci/run: installs what the tests need, and puts .venv first on the PATH.

have() { command -v "$1" >/dev/null; }

install_system() {
  if ! have apt-get; then
    echo "The tests need $1. Install it and run this again." >&2
    exit 1
  fi
  echo "Installing $1"
  local sudo=""
  [ "$(id -u)" = 0 ] || sudo=sudo
  [ -n "${package_lists_fresh:-}" ] || $sudo apt-get update -qq
  package_lists_fresh=yes
  $sudo env DEBIAN_FRONTEND=noninteractive apt-get -o DPkg::Lock::Timeout=600 install -y -qq "$1" >/dev/null
}

export PATH="$PWD/.venv/bin:$PATH:/usr/sbin:$PWD/.venv-uv/bin"
# Without bytecode, each of the many servers that the tests start spends seconds compiling its libraries.
unset PYTHONDONTWRITEBYTECODE

have pg_ctl || compgen -G "/usr/lib/postgresql/*/bin/pg_ctl" >/dev/null || install_system postgresql
have nginx || install_system nginx-light
have node || install_system nodejs
have openssl || install_system openssl
have systemd-analyze || install_system systemd
if ! have uv; then
  python3 -c "import ensurepip" 2>/dev/null || install_system python3-venv
  python3 -m venv .venv-uv
  .venv-uv/bin/pip install --quiet uv
fi
# The system's Python comes first: one that pyenv has built without optimising takes a third longer.
[ -x .venv/bin/python ] || PATH="/usr/bin:$PATH" uv venv --quiet --python '>=3.11' .venv
python -c "import ensurepip" 2>/dev/null || install_system python3-venv
uv pip install --quiet --python .venv --compile-bytecode --constraints constraints.txt \
  --editable . --requirements pyproject.toml --all-extras --group dev

if ! have "${CHROMIUM:-chromium-headless-shell}"; then
  if grep -qs '^ID=debian' /etc/os-release; then
    install_system chromium-headless-shell
  elif ! have chromium && ! have chromium-browser && ! have google-chrome; then
    playwright install --with-deps chromium
  fi
fi
