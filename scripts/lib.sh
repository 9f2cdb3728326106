# Shared by the scripts beside this file. It moves to the root of the checkout.
# shellcheck shell=bash
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

# Tools that Debian does not package go here.
tools=${XDG_CACHE_HOME:-$HOME/.cache}/fpverify

die() {
	echo "$0: $*" >&2
	exit 1
}

have() { command -v "$1" >/dev/null; }

as_root() {
	if [ "$(id -u)" -eq 0 ]; then
		"$@"
	elif have sudo; then
		sudo "$@"
	else
		die "run this as root, then try again: $*"
	fi
}

apt_get() { as_root env DEBIAN_FRONTEND=noninteractive apt-get -qq -y -o DPkg::Lock::Timeout=300 "$@" >&2; }

# need WHAT[:PACKAGE]... installs the Debian package of each program or file that is missing.
need() {
	local item missing=()
	for item; do
		case $item in
		/*) [ -e "${item%:*}" ] ;;
		*) have "${item%:*}" ;;
		esac || missing+=("${item#*:}")
	done
	[ ${#missing[@]} -gt 0 ] || return 0
	have apt-get || die "please install: ${missing[*]}"
	echo "Installing ${missing[*]}" >&2
	apt_get update || echo "Some package lists are stale; trying with those at hand" >&2
	apt_get install --no-install-recommends "${missing[@]}"
}

# newer_z3 prints a folder that holds only Z3 5.1, which it installs from conda-forge.
newer_z3() {
	local prefix=$tools/z3-5.1
	if [ ! -x "$prefix/alone/z3" ]; then
		micromamba create -q -y -p "$prefix" -c conda-forge 'z3-solver=5.1' >&2 || return
		mkdir -p "$prefix/alone" && ln -sf ../bin/z3 "$prefix/alone/z3" || return
	fi
	echo "$prefix/alone"
}

have go || die "please install Go $(sed -n 's/^go //p' go.mod) or later"

# notices PACKAGE prints the licences of Go and of the modules that are linked in, which ask for that.
notices() {
	local name folder
	{
		echo "Go $(go env GOROOT)"
		go list -deps -f '{{with .Module}}{{if not .Main}}{{.Path}} {{.Dir}}{{end}}{{end}}' "$1" | sort -u
	} | while read -r name folder; do
		printf '\n==== %s ====\n\n' "$name"
		find "$folder" -maxdepth 1 -type f \( -iname 'licen[cs]e*' -o -iname 'copying*' \) -exec cat {} +
	done
	printf '\n==== The JavaScript libraries of the playground ====\n\n'
	cat internal/teach/site/web/third_party/LICENSES.txt
}

# Static and stripped, as a release is: that saves a quarter of the start-up time.
build() { CGO_ENABLED=0 go build -trimpath -ldflags '-s -w' -o bin/fpverify ./cmd/fpverify; }
