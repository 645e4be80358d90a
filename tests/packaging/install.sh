#!/bin/sh
# Installs the last commit from the tarball and from a clone, and uses it away from the source.
# usage: install.sh VERSION PROGRAM
. tests/packaging/harness.sh
version=$1
program=$(realpath "$2")
tarball=$work/tdcheck-$version.tar.gz
unset BUILD PREFIX DESTDIR

dist_is_reproducible() {
    git clone -q "file://$top" first
    make -C first dist
    mv "first/build/tdcheck-$version.tar.gz" "$tarball"
    umask 077
    git clone -q "file://$top" second
    find second -exec touch -d 2001-01-01 {} +
    TZ=Asia/Shanghai make -C second dist
    cmp "$tarball" "second/build/tdcheck-$version.tar.gz"
}

# installs SOURCE DIRECTORY MAKE-ARGUMENT...: the files must land in DIRECTORY.
installs() {
    source=$1 prefix=$2
    shift 2
    make -C "$source" CFLAGS=-O0 install "$@"
    cp -R "$source/testdata/examples/dram" run
    for page in "$source"/man/*.[1-9]; do
        cmp "$page" "$prefix/share/man/man${page##*.}/${page##*/}"
    done
    [ -s "$prefix/share/bash-completion/completions/tdcheck" ]
    mv "$source" away
    "$prefix/bin/tdcheck" -f json run >result.json
    holds ".verdict.id == \"memory.dram\" and .version == \"$version\""
    holds '.causes[0].id == "memory.dram"'
    "$prefix/bin/tdcheck" -f html --lang zh -o page.html run
    grep -q memory.dram page.html
    make -C away uninstall "$@"
    [ -z "$(find "$prefix" ! -type d)" ]
}

installs_from_the_tarball() {
    tar -xzf "$tarball"
    installs "tdcheck-$version" "$PWD/staging area/usr" DESTDIR="$PWD/staging area" PREFIX=/usr
}

installs_from_a_clone() {
    git clone -q "file://$top" clone
    installs clone "$PWD/prefix" PREFIX="$PWD/prefix"
}

make_names_a_missing_library() {
    ends_with 2 env PKG_CONFIG_LIBDIR=/nonexistent make -C "$top" BUILD="$PWD/build" 2>said
    grep -q 'jansson.*setup.sh' said
    ends_with 1 grep '#include' said
}

only_some_files_need_their_libraries() {
    cp -R "$top/testdata/examples/dram" run
    tar -cf run.tar run
    gzip <run/topdown.log >topdown.gz
    cp "$top"/testdata/formats/flame/flames.svg flame.svg
    "$program" run.tar
    "$program" topdown.gz
    "$program" flame.svg
    mkdir broken
    touch broken/libarchive.so.13 broken/libz.so.1 broken/libexpat.so.1
    env LD_LIBRARY_PATH="$PWD/broken" "$program" run
    ends_with 2 env LD_LIBRARY_PATH="$PWD/broken" "$program" run.tar topdown.gz flame.svg 2>said
    grep -q 'run.tar: .*install libarchive' said
    grep -q 'topdown.gz: .*libz.so.1.*install' said
    grep -q 'flame.svg:1: .*libexpat.so.1.*install' said
}

a_mistake_in_a_rule_stops_the_build() {
    tar -xzf "$tarball"
    sed -i '1a "rule": [],' "tdcheck-$version/rules/diagnose/checks/machine.json"
    ends_with 2 make -C "tdcheck-$version" build/laid_out.c 2>said
    grep -q '^rules/diagnose/checks/machine.json:2: ' said
}

# machine USER-ID TOOL...: stand-ins that record their calls, on a machine that has only jansson.
machine() {
    mkdir bin
    ln -s "$(command -v env)" "$(command -v sh)" bin
    printf '#!/bin/sh\necho %s\n' "$1" >bin/id
    # shellcheck disable=SC2016 # the stand-ins expand these
    {
        printf '#!/bin/sh\n[ "$2" = jansson ]\n' >bin/pkg-config
        shift
        for tool; do
            printf '#!/bin/sh\necho %s "$*" "${DEBIAN_FRONTEND:-}" >>calls\n' "$tool" >"bin/$tool"
        done
    }
    find bin -type f -exec chmod +x {} +
}

set_up() {
    env -i PATH="$PWD/bin" sh "$top/src/packaging/setup.sh" 2>said
}

MISSING='gcc libc6-dev make libpcre2-dev libarchive-dev zlib1g-dev libutf8proc-dev libexpat1-dev check'

setup_installs_what_is_missing() {
    machine 0 apt-get dpkg-query sudo
    set_up
    grep -q "^apt-get .* install -y .*upgrade $MISSING noninteractive$" calls
    ends_with 1 grep sudo calls
}

setup_uses_sudo() {
    machine 1000 apt-get dpkg-query sudo
    set_up
    grep -q "^sudo env DEBIAN_FRONTEND=noninteractive apt-get .* $MISSING $" calls
}

# setup_explains PATTERN TOOL...
setup_explains() {
    pattern=$1
    shift
    machine 1000 "$@"
    ends_with 1 set_up
    grep -q "$pattern" said
    [ ! -e calls ]
}

setup_leaves_a_ready_machine_alone() {
    machine 0 apt-get
    rm bin/pkg-config
    PATH=$PWD/bin:$PATH sh "$top/src/packaging/setup.sh"
    [ ! -e calls ]
}

check 'make dist gives the same bytes in any clone' dist_is_reproducible
check 'it installs from the tarball, under DESTDIR' installs_from_the_tarball
check 'it installs from a clone, under PREFIX' installs_from_a_clone
check 'make names a missing library' make_names_a_missing_library
check 'only some files need libarchive, zlib or Expat' only_some_files_need_their_libraries
check 'a mistake in a built-in rule stops the build, with its line' a_mistake_in_a_rule_stops_the_build
check 'setup.sh installs only what is missing' setup_installs_what_is_missing
check 'setup.sh uses sudo when not root' setup_uses_sudo
check 'setup.sh gives the command where there is no sudo' setup_explains "apt-get install $MISSING" apt-get dpkg-query
check 'setup.sh names the needs on other distributions' setup_explains 'GNU make, PCRE2, libarchive, zlib, utf8proc, Expat, Check'
check 'setup.sh leaves a ready machine alone' setup_leaves_a_ready_machine_alone
finish install
