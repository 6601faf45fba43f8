#!/bin/sh
# Installs a release of kustc, after checking it against the release's SHA256SUMS.
set -eu

# The project's public address, such as that of its page on GitHub. It has none yet. This line is
# the only place for it: the Action and the Homebrew formula take it from here.
address=

# The exit status when nothing can be downloaded, as opposed to something that is damaged.
no_release=3

usage() {
	cat <<END
usage: install.sh [--version VERSION] [--prefix FOLDER] [--from URL]

  --version  the release to install; by default the latest
  --prefix   installs FOLDER/bin/kustc and FOLDER/share; by default /usr/local as root, or ~/.local
  --from     the project's address, or a mirror's; by default \$KUSTC_ADDRESS
END
}

# fail MESSAGE [STATUS]
fail() {
	printf 'install.sh: %s\n' "$1" >&2
	exit "${2:-1}"
}

read_options() {
	version='' prefix=''
	address=${KUSTC_ADDRESS:-$address}
	while [ $# -gt 0 ]; do
		case $1 in
		--version) version=${2-} ;;
		--prefix) prefix=${2-} ;;
		--from) address=${2-} ;;
		-h | --help) usage && exit ;;
		*) fail "unknown option $1; try --help" 2 ;;
		esac
		[ -n "${2-}" ] || fail "$1 needs a value" 2
		shift 2
	done
	version=${version#v}
	if [ -z "$prefix" ]; then
		if [ "$(id -u)" = 0 ]; then prefix=/usr/local; else prefix=$HOME/.local; fi
	fi
	[ -n "$address" ] || fail "kustc has no public address yet; name one with --from" $no_release
}

find_platform() {
	case $(uname -s)-$(uname -m) in
	Linux-x86_64) platform=linux-amd64 ;;
	Linux-aarch64 | Linux-arm64) platform=linux-arm64 ;;
	Darwin-x86_64) platform=darwin-amd64 ;;
	Darwin-arm64) platform=darwin-arm64 ;;
	*) fail "no release is made for $(uname -sm)" $no_release ;;
	esac
}

# download URL FILE. Alpine has wget but no curl.
download() {
	if command -v curl >/dev/null; then
		curl --fail --silent --show-error --location --proto-redir =https --retry 2 \
			--connect-timeout 30 --speed-limit 1 --speed-time 30 --output "$2" --url "$1"
	elif command -v wget >/dev/null; then
		wget -q -T 30 -O "$2" -- "$1"
	else
		fail "this needs curl or wget" $no_release
	fi
}

checksum_of() {
	if command -v sha256sum >/dev/null; then sha256sum; else shasum -a 256; fi <"$1" | cut -d ' ' -f 1
}

# Sets `version` and `expected` from the line of SHA256SUMS for this platform.
find_release() {
	folder=latest/download
	[ -z "$version" ] || folder=download/v$version
	download "${address%/}/releases/$folder/SHA256SUMS" "$work/SHA256SUMS" ||
		fail "cannot download the ${version:-latest} release" $no_release
	pattern="^\([0-9a-f]\{64\}\) [ *]kustc-\([0-9A-Za-z.+-]*\)-$platform\.tar\.gz\$"
	line=$(tr -d '\r' <"$work/SHA256SUMS" | sed -n "s/$pattern/\1 \2/p" | head -n 1)
	[ -n "$line" ] || fail "SHA256SUMS lists no archive for $platform" $no_release
	[ "${version:=${line#* }}" = "${line#* }" ] || fail "SHA256SUMS is that of ${line#* }, not $version"
	expected=${line% *}
}

unpack_release() {
	name=kustc-$version-$platform
	download "${address%/}/releases/download/v$version/$name.tar.gz" "$work/archive" ||
		fail "cannot download $name.tar.gz"
	[ "$(checksum_of "$work/archive")" = "$expected" ] ||
		fail "$name.tar.gz does not match its checksum, so nothing was installed"
	tar -xzf "$work/archive" -C "$work"
}

# The binary comes last and is renamed into place, so a failure leaves an older one working.
install_release() {
	mkdir -p "$prefix/bin" "$prefix/share/doc/kustc" ||
		fail "cannot write to $prefix; run this as root, or pass --prefix"
	cp -R "$work/$name/share/." "$prefix/share"
	cp "$work/$name/NOTICES" "$prefix/share/doc/kustc"
	staged=$prefix/bin/.kustc-$$
	cp "$work/$name/bin/kustc" "$staged"
	mv -f "$staged" "$prefix/bin/kustc"
	printf 'installed kustc %s as %s\n' "$version" "$prefix/bin/kustc"
}

# Nothing runs before the last line, in case a download of this script is cut off.
main() {
	read_options "$@"
	find_platform
	umask 022
	work=$(mktemp -d) staged=''
	trap 'rm -rf "$work" ${staged:+"$staged"}' EXIT
	trap 'exit 1' HUP INT TERM
	find_release
	unpack_release
	install_release
}

main "$@"
