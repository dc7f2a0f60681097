# PHPUnit, from the system's packages.
if ! command -v phpunit >/dev/null; then
  command -v apt-get >/dev/null || { echo "Install PHPUnit, then run this again." >&2; exit 1; }
  sudo=$([ "$(id -u)" = 0 ] || echo sudo)
  $sudo apt-get update -qq
  $sudo apt-get -o DPkg::Lock::Timeout=300 install -y -qq phpunit
fi
