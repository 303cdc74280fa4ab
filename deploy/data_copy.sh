#!/bin/sh
# Keep a copy of the data folder during an upgrade: data_copy.sh make|restore|drop FOLDER
#
# The copy lies inside the folder, so that putting it back only renames files and works on a full disk.
set -eu
cd "$2"
copy=.before-upgrade

each_file() { find . -mindepth 1 -maxdepth 1 ! -name "$copy*" ! -name lost+found -exec "$@" {} +; }

case $1 in
make)
    # One that a power cut left behind may be all that remains of the scores, so it is set aside.
    [ ! -e "$copy" ] || mv "$copy" "$(mktemp -d "$copy-XXXXXX")"
    mkdir "$copy"
    if ! each_file cp --archive --target-directory "$copy"; then
        rm -rf "$copy"
        exit 1
    fi
    ;;
restore)
    [ -d "$copy" ]
    each_file rm -rf # the new version's write-ahead log must not be played into the old file
    # Half emptied by a power cut, it must not pass for a whole copy.
    returning=$(mktemp -d "$copy-XXXXXX")
    mv --no-target-directory "$copy" "$returning"
    find "$returning" -mindepth 1 -maxdepth 1 -exec mv --target-directory . {} +
    rmdir "$returning"
    ;;
drop) rm -rf "$copy" ;;
esac
sync --file-system .
