# shellcheck shell=bash
# Installs Debian packages and other releases of Slurm, for ./dev.

as_root() {
  if ((EUID == 0)); then "$@"; else sudo "$@"; fi
}

missing_packages() {
  local package installed
  installed=$(dpkg-query -W -f '${db:Status-Status} ${Package}\n' "$@" 2>/dev/null || true)
  for package; do
    grep -qxF "installed $package" <<<"$installed" || echo "$package"
  done
}

install_packages() {
  local missing
  if ! command -v dpkg-query >/dev/null; then
    echo "dev: this is not Debian; going on as if these were installed: $*" >&2
    return
  fi
  mapfile -t missing < <(missing_packages "$@")
  ((${#missing[@]} > 0)) || return 0
  say "Installing ${missing[*]}"
  # One unreachable third-party source should not stop an installation from Debian's own.
  as_root apt-get update -qq >&2 || true
  as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2
}

# Debian starts a daemon as it installs it, unless this file in the given root forbids that.
forbid_services() {
  printf '#!/bin/sh\nexit 101\n' >"$1/usr/sbin/policy-rc.d"
  chmod +x "$1/usr/sbin/policy-rc.d"
}

enabled_services() {
  find /etc/systemd/system -path '*.wants/*' -name '*.service' -printf '%f\n' 2>/dev/null | sort -u
}

# Needs root. What it installs is neither started now nor at the next boot.
install_without_services() (
  local before
  [[ -n $(missing_packages "$@") ]] || return 0
  if [[ ! -e /usr/sbin/policy-rc.d ]]; then
    trap 'rm -f /usr/sbin/policy-rc.d' EXIT
    forbid_services ''
  fi
  before=$(enabled_services || true)
  install_packages "$@"
  if command -v systemctl >/dev/null; then
    comm -13 <(echo "$before") <(enabled_services) | xargs -r systemctl disable >&2
  fi
)

debian_mirror() {
  # shellcheck disable=SC2016
  apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' 'Identifier: Packages' | sed -n 1p
}

# slurm_root SUITE PACKAGE...: prints the folder of a small Debian of that suite, making it if need be.
slurm_root() (
  set -e
  local suite=$1 root=$JOBDECK_DEV_CACHE/roots/$1
  shift
  mkdir -p "${root%/*}"
  exec 9>"$root.lock"
  flock 9
  if [[ ! -e $root/.ready ]]; then
    say "Installing the Slurm of Debian $suite in $root (log: $root.log)"
    [[ -n $(debian_mirror) ]] || apt-get update -qq >&2
    rm -rf --one-file-system "$root"
    {
      # Every recent suite has the same script, and this debootstrap is older than their names.
      debootstrap --variant=minbase "$suite" "$root" "$(debian_mirror)" /usr/share/debootstrap/scripts/sid
      forbid_services "$root"
      apt-config dump Acquire::http::Proxy Acquire::https::Proxy >"$root/etc/apt/apt.conf.d/proxy"
      DEBIAN_FRONTEND=noninteractive chroot "$root" \
        apt-get install -y -qq --no-install-recommends "$@" slurm-wlm-mysql-plugin
      chroot "$root" apt-get clean
    } >"$root.log" 2>&1
    touch "$root/.ready"
  fi
  echo "$root"
)
