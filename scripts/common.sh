# shellcheck shell=bash
# What the scripts share. Sourcing it moves to the root of the checkout.
set -euo pipefail
cd "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")/.."

# Where scripts/setup leaves a usable lavapipe on Debian 12.
lavapipe_manifest=$PWD/.deps/lavapipe/lvp_icd.json

# Adds that lavapipe, if there is one, to the system's Vulkan drivers.
offer_lavapipe() {
   if [[ -f $lavapipe_manifest ]]; then
      export VK_ADD_DRIVER_FILES=$lavapipe_manifest${VK_ADD_DRIVER_FILES:+:$VK_ADD_DRIVER_FILES}
   fi
}

# configure FOLDER [MESON_OPTION...]: a folder that is already configured keeps its options.
configure() {
   [[ -f $1/build.ninja ]] || meson setup "$@"
}
