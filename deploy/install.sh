#!/bin/sh
# Install, upgrade or remove the Pegbox kiosk. See docs/kiosk.md.
#
# Each version gets a venv of its own in /opt/pegbox, and the link "current" moves only once that
# venv works. If anything fails after that, the link, the other files and the data are put back.
set -eu
umask 022

home=/opt/pegbox
current=$home/current
config=/etc/pegbox/config.toml
data=/var/lib/pegbox
unit=/etc/systemd/system/pegbox.service
first_boot=/etc/systemd/system/userconfig.service.d/pegbox.conf
rules=/etc/udev/rules.d/70-pegbox.rules
wrapper=/usr/local/bin/pegbox-kiosk
# SDL loads these at run time, so pip does not know of them.
packages="python3-venv libdrm2 libgbm1 libegl1 libgles2 libgl1 libgl1-mesa-dri libudev1"

usage() {
    cat <<'USAGE'
Usage: sudo deploy/install.sh [--rotate DEGREES] [--panel PORT]
       sudo deploy/install.sh --uninstall

Makes this computer start as a Pegbox kiosk. Run it again to upgrade or to change an option:
scores, settings and added plugins are kept. From an unpacked bundle it needs no network.

  --rotate DEGREES  turn picture and touch clockwise by 0, 90, 180 or 270
  --panel PORT      the button panel, such as /dev/serial/by-id/usb-...; "" for none
  --uninstall       remove the program; keep the settings and the scores
USAGE
}

say() { printf '%s\n' "$*"; }

refuse() {
    say "install.sh: $*" >&2
    exit 2
}

read_options() {
    unset rotate panel
    uninstall=false
    while [ $# -gt 0 ]; do
        case $1 in
        --rotate=*) rotate=${1#*=} ;;
        --panel=*) panel=${1#*=} ;;
        --rotate | --panel)
            [ $# -gt 1 ] || refuse "$1 needs a value. See --help."
            if [ "$1" = --rotate ]; then rotate=$2; else panel=$2; fi
            shift
            ;;
        --uninstall) uninstall=true ;;
        -h | --help) usage; exit ;;
        *) refuse "there is no option '$1'. See --help." ;;
        esac
        shift
    done
    case ${rotate-0} in
    0 | 90 | 180 | 270) ;;
    *) refuse "cannot rotate by '${rotate-}'. Use 0, 90, 180 or 270." ;;
    esac
    case ${panel-} in
    '' | /dev/?*) ;;
    *) refuse "'${panel-}' is not a port. Use its full name, such as /dev/serial/by-id/usb-..." ;;
    esac
    if $uninstall && [ -n "${rotate+given}${panel+given}" ]; then
        refuse "--uninstall takes no other option."
    fi
}

check_system() {
    if ! command -v dpkg >/dev/null || ! command -v systemctl >/dev/null; then
        refuse "this needs Raspberry Pi OS or Debian, with systemd. Elsewhere use pip and pegbox --kiosk."
    fi
    # Not uname: 32-bit Raspberry Pi OS runs on a 64-bit kernel.
    architecture=$(dpkg --print-architecture)
    case $architecture in
    arm64 | amd64) ;;
    *) refuse "this system is $architecture, and pygame-ce has no 32-bit Arm build that draws without a" \
        "desktop. Write Raspberry Pi OS Lite (64-bit) to the card." ;;
    esac
    if command -v python3 >/dev/null && ! python3 -c 'import sys; sys.exit(sys.version_info < (3, 11))'; then
        refuse "Pegbox needs Python 3.11 or later. Use Raspberry Pi OS Bookworm or Trixie."
    fi
    [ "$(id -u)" = 0 ] || refuse "this needs root. Run it with sudo."
    if [ "$(findmnt --noheadings --output SOURCE / 2>/dev/null)" = overlayroot ]; then
        refuse "the root is read-only, so changes would be gone after a reboot." \
            "Delete the word that starts with overlayroot= from /boot/firmware/cmdline.txt, and reboot." \
            "(raspi-config's disable_overlayfs misses overlayroot=tmpfs:recurse=0.)"
    fi
}

# A checkout is built here, with packages from pip's index. A bundle holds every wheel already.
is_bundle() { [ ! -f "$source/pyproject.toml" ]; }

check_source() {
    [ -f "$source/constraints.txt" ] ||
        refuse "$source is neither a Pegbox checkout nor a whole bundle. Run the script where it came."
    is_bundle || return 0
    # pip would call a missing wheel a conflict of versions.
    (cd "$source" && sha256sum --check --status SHA256SUMS 2>/dev/null) ||
        refuse "a wheel in $source is missing or damaged. Copy the bundle and unpack it again."
    command -v python3 >/dev/null || return 0
    version=$(python3 -c 'import sys; print(sys.version_info[1])')
    set -- "$source"/wheels/pygame_ce-*-cp3"$version"-*.whl
    [ -f "$1" ] || refuse "this bundle has no wheels for Python 3.$version. Install from a checkout instead."
}

# False in a chroot, as when a card image is being prepared.
systemd_runs() { [ -d /run/systemd/system ]; }

installed() { [ "$(dpkg-query --show --showformat '${db:Status-Status}' "$1" 2>/dev/null)" = installed ]; }

install_packages() {
    set --
    for package in $packages; do
        installed "$package" || set -- "$@" "$package"
    done
    alsa=
    installed libasound2 || installed libasound2t64 || alsa=libasound2
    [ -n "$*$alsa" ] || return 0
    say "Installing system packages."
    apt-get update --quiet || true # the next step fails too, and says what to do
    if [ -n "$alsa" ] && apt-cache show libasound2t64 >/dev/null 2>&1; then
        alsa=libasound2t64 # its name since Trixie
    fi
    # A new Pi runs apt by itself soon after its first boot.
    DEBIAN_FRONTEND=noninteractive apt-get install --quiet --yes --no-install-recommends \
        -o DPkg::Lock::Timeout=300 "$@" ${alsa:+"$alsa"} && return
    say "These system packages are missing, and apt needs a network to fetch them: $* $alsa" >&2
    return 1
}

add_user() {
    getent passwd pegbox >/dev/null ||
        useradd --system --user-group --home-dir "$data" --shell /usr/sbin/nologin pegbox
    for group in video render input audio dialout; do
        groupadd --system --force "$group"
    done
    usermod --append --groups video,render,input,audio,dialout pegbox
    install -d -o pegbox -g pegbox "$data"
}

# Changes with anything that goes into the venv.
fingerprint() (
    cd "$source"
    if is_bundle; then set -- wheels; else set -- pyproject.toml host plugins; fi
    {
        python3 --version
        find constraints.txt "$@" -type f ! -name '*.pyc' -exec sha256sum {} + | sort
    } | sha256sum
)

# Plays a move and draws it as the service's user, with no screen and none of the owner's files.
works() (
    cd /
    scratch=$(runuser -u pegbox -- mktemp -d)
    trap 'rm -rf "$scratch"' EXIT
    runuser -u pegbox -- env XDG_CONFIG_HOME="$scratch" XDG_DATA_HOME="$scratch" \
        "$1/bin/pegbox" replay mastermind --puzzle secret=1234 1122 --png "$scratch/frame.png" >/dev/null
)

build_venv() {
    if [ "$(cat "$current/fingerprint" 2>/dev/null)" = "$(fingerprint)" ] && works "$old"; then
        say "This version is installed already."
        new=$old
        return
    fi
    say "Installing Pegbox."
    new=$(mktemp -d "$home/venv-XXXXXX")
    chmod 755 "$new"
    python3 -m venv "$new"
    cp "$source/constraints.txt" "$new/"
    if is_bundle; then
        set -- --no-index --find-links "$source/wheels" "$source"/wheels/pegbox-*.whl
    else
        set -- "$source"
    fi
    # As a variable, since --constraint does not reach the build tools.
    PIP_CONSTRAINT=$new/constraints.txt "$new/bin/pip" install --quiet --disable-pip-version-check \
        --no-cache-dir --only-binary pygame-ce "$@"
    [ -z "$old" ] || "$new/bin/python" "$source/deploy/keep_plugins.py" "$old"
    works "$new"
    fingerprint >"$new/fingerprint"
}

# As the service's user, who may not be allowed to open the script where it lies.
data_copy() { runuser -u pegbox -- sh -s "$1" "$data" <"$source/deploy/data_copy.sh"; }

# A new version may change the database's format, and the old one would then refuse the file.
keep_the_old() {
    tar --create --file "$home/before.tar" --absolute-names --ignore-failed-read --warning=no-failed-read \
        "$current" "$unit" "$first_boot" "$rules" "$wrapper" "$config"
    case $state in
    active | activating)
        say "Stopping the kiosk."
        stopped=true
        systemctl stop pegbox # a database that is being written cannot be copied
        data_copy make
        copied=true
        ;;
    esac
}

switch_over() {
    switched=true
    mkdir -p "${config%/*}/plugins" "${config%/*}/boards" "${config%/*}/locale"
    [ -e "$config" ] || install -m 644 "$source/deploy/config.toml" "$config"
    [ -z "${rotate+given}" ] || "$new/bin/python" "$source/deploy/set_config.py" "$config" display rotate "$rotate"
    [ -z "${panel+given}" ] || "$new/bin/python" "$source/deploy/set_config.py" "$config" panel port "$panel"
    install -D -m 644 "$source/deploy/pegbox.service" "$unit"
    install -D -m 644 "$source/deploy/userconfig.conf" "$first_boot"
    install -D -m 644 "$source/deploy/70-pegbox.rules" "$rules"
    install -D -m 755 "$source/deploy/pegbox-kiosk" "$wrapper"
    sync # a power cut must not leave the link pointing at files that never reached the card
    ln -sfn "$new" "$current"
    systemctl enable --quiet pegbox
    systemd_runs || return 0
    systemctl daemon-reload
    udevadm control --reload
    udevadm trigger --action=add --subsystem-match=backlight
}

# Only a kiosk that was on the screen can show whether the new version is as good.
# A first install waits for the reboot: starting would close the console that it may be typed on.
start_again() {
    case $state in
    active)
        say "Starting the kiosk."
        timeout 120 systemctl start pegbox # a version that cannot open the screen waits for it for ever
        process=$(systemctl show --value --property MainPID pegbox)
        sleep 5
        [ "$process" != 0 ] && [ "$process" = "$(systemctl show --value --property MainPID pegbox)" ]
        ;;
    activating) systemctl start --no-block pegbox ;;
    esac
}

remove_other_venvs() {
    for venv in "$home"/venv-*; do
        [ "$venv" = "$1" ] || rm -rf "$venv"
    done
    rm -f "$home/before.tar"
}

undo() {
    set +e
    trap '' HUP INT TERM PIPE
    if [ -z "$old" ]; then
        remove_program
        say "install.sh: failed, for the reason above. Mend that and run it again." >&2
        exit 1
    fi
    # The data goes back first: after a power cut in between, the new version can still read it.
    if $copied; then
        systemctl stop pegbox
        journalctl --unit pegbox --lines 20 --no-pager >&2
        data_copy restore
    fi
    if $switched; then
        rm -f "$first_boot"
        tar --extract --file "$home/before.tar" --absolute-names
        sync
        ! systemd_runs || systemctl daemon-reload
    fi
    ! $stopped || start_again
    remove_other_venvs "$old"
    say "install.sh: failed, for the reason above. The old version is still in place." >&2
    exit 1
}

remove_program() {
    if [ -e "$unit" ]; then
        systemctl disable --quiet pegbox
        ! systemd_runs || systemctl stop pegbox
    fi
    rm -rf "$unit" "$first_boot" "$rules" "$wrapper" "$current" /var/cache/pegbox
    rmdir "${first_boot%/*}" 2>/dev/null || true
    remove_other_venvs none
    rmdir --ignore-fail-on-non-empty "$home" # the owner may have put the checkout there
    if systemd_runs; then
        systemctl daemon-reload
        systemctl start --no-block getty@tty1
    fi
}

read_options "$@"
check_system
source=$(dirname "$(dirname "$(readlink -f "$0")")")
$uninstall || check_source
mkdir -p "$home"
exec 9<"$home"
flock --nonblock 9 || refuse "another install.sh is running. Wait for it to end."

if $uninstall; then
    remove_program
    say "Pegbox is removed. Settings, dropped-in plugins and scores are kept. To remove those too:"
    say "  sudo rm -r ${config%/*} $data && sudo userdel pegbox"
    exit
fi

old=
[ ! -d "$current" ] || old=$(readlink "$current")
state=inactive stopped=false copied=false switched=false

trap undo EXIT
trap 'exit 1' HUP INT TERM PIPE
install_packages
add_user
build_venv
! systemd_runs || state=$(systemctl show --value --property ActiveState pegbox)
[ -z "$old" ] || keep_the_old
switch_over
start_again
trap - EXIT
! $copied || data_copy drop
remove_other_venvs "$new"
sync

if [ -e /etc/systemd/system/display-manager.service ] && [ "$(systemctl get-default)" = graphical.target ]; then
    say "A desktop would take the screen at boot. Turn it off: sudo systemctl set-default multi-user.target"
fi
if [ "$state" = active ]; then
    say "Pegbox is installed and running."
else
    say "Pegbox is installed. Start it with: sudo reboot"
fi
say "Settings are in $config. If something does not work: sudo pegbox-kiosk doctor"
