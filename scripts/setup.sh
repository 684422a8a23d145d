# Finds the tools that the page and its tests need, and sets up those that are missing. For other scripts to source,
# from the repository's root. Tools go in the user's cache, where every clone finds them.

tools=${VERITAB_TOOLS:-${XDG_CACHE_HOME:-$HOME/.cache}/veritab}
target_dir=${CARGO_TARGET_DIR:-target}
wasm_target=wasm32-unknown-unknown

say() { printf '==> %s\n' "$*" >&2; }
fail() { printf 'error: %s\n' "$*" >&2; exit 1; }
has() { command -v "$1" >/dev/null; }

# Fails where it cannot install: without apt, or when not run as root.
apt_install() {
  [ "$(id -u)" = 0 ] && has apt-get || return 1
  say "Installing $*"
  apt-get update -qq && DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends "$@"
}

has cargo || fail "Rust is not installed. Install it with rustup, then run this again."
has npm || fail "Node.js is not installed. Install version 20.19 or later, with npm, then run this again."

# Defines wasm_cargo: cargo, from a toolchain that has the wasm target.
setup_wasm_target() {
  local version=1.96.0
  conda_rust=$tools/rust-$version
  wasm_cargo() { cargo "$@"; }
  [ -d "$(rustc --print target-libdir --target $wasm_target)" ] && return
  if [ ! -d "$conda_rust/lib/rustlib/$wasm_target" ]; then
    say "Adding Rust's $wasm_target target"
    has rustup && rustup target add $wasm_target && return
    has micromamba || fail "Rust's $wasm_target target is missing. Run \`rustup target add $wasm_target\`," \
      "or install micromamba, and this script will take a toolchain from conda-forge."
    say "Taking Rust $version from conda-forge instead"
    micromamba create --yes --quiet --prefix "$conda_rust" --channel conda-forge \
      rust=$version rust-std-$wasm_target=$version
  fi
  wasm_cargo() { PATH=$conda_rust/bin:$PATH "$conda_rust/bin/cargo" "$@"; }
}

# Sets bindgen to the program in web/bindgen, built for this version of wasm-bindgen.
setup_bindgen() {
  local root
  root=$tools/bindgen-$(grep -A1 '^name = "wasm-bindgen"$' Cargo.lock | cat - web/bindgen/src/main.rs | cksum | tr ' ' -)
  bindgen=$root/bin/veritab-bindgen
  [ -x "$bindgen" ] && return
  say "Building the bindings generator"
  # It runs for seconds, so full optimisation would cost more time than it saves.
  CARGO_PROFILE_RELEASE_OPT_LEVEL=1 cargo install --locked --path web/bindgen --root "$root"
}

setup_npm_packages() {
  [ www/node_modules/.package-lock.json -nt www/package-lock.json ] && return
  say "Installing npm packages"
  npm --prefix www ci --include=dev
}

setup_browser() {
  node tests/browser/find-chromium.mjs >/dev/null && return
  apt_install chromium && node tests/browser/find-chromium.mjs >/dev/null && return
  say "Downloading Playwright's Chromium"
  www/node_modules/.bin/playwright-core install --no-shell chromium ||
    fail "No browser was found. Install Chromium or Chrome, or set VERITAB_CHROMIUM to its path."
}

setup_vulkan() {
  compgen -G "/usr/share/vulkan/icd.d/*.json" >/dev/null && return
  apt_install libvulkan1 mesa-vulkan-drivers || say "No Vulkan driver was found. Mesa's software driver will do."
}
