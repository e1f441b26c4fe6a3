# shellcheck shell=bash
# Read by every bash in `jobdeck shell` and in jobs on a preset: sets up `module` with that preset's module tree.

# shellcheck source=/dev/null
[[ -z ${JOBDECK_OWN_BASH_ENV:-} || ! -r $JOBDECK_OWN_BASH_ENV ]] || source "$JOBDECK_OWN_BASH_ENV"

module() {
  local program
  for program in "${LMOD_CMD:-}" /usr/share/lmod/lmod/libexec/lmod "${MODULES_CMD:-}" /usr/bin/modulecmd; do
    if [[ -x $program ]]; then
      eval "$(BASH_ENV='' "$program" bash "$@" || echo false)"
      return
    fi
  done
  echo "module: install Lmod or Environment Modules to use modules (on Debian: apt install lmod)" >&2
  return 127
}
export -f module

# Once only, so that a job keeps the modules that were loaded, or purged, when it was submitted.
if [[ ${JOBDECK_MODULES_OF:-} != "$JOBDECK_PRESET" ]]; then
  export JOBDECK_MODULES_OF=$JOBDECK_PRESET JOBDECK_MODULE_SUPPORT=${BASH_SOURCE[0]%/*}
  export MODULEPATH=$JOBDECK_PRESET/modules LMOD_IGNORE_CACHE=1
  if [[ -r $JOBDECK_PRESET/default-modules ]]; then
    # shellcheck disable=SC2046 # one word a module
    module load $(<"$JOBDECK_PRESET/default-modules") 2>/dev/null || true
  fi
fi
