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
units=/etc/systemd/system
# Each file in deploy/, and its place. setup.sh installs the card's two as well, before there is a program.
kiosk_files="
    pegbox.service:$units/pegbox.service
    system/pegbox-console.service:$units/pegbox-console.service
    system/pegbox-switch-off.path:$units/pegbox-switch-off.path
    system/pegbox-switch-off.service:$units/pegbox-switch-off.service
    system/logind.conf:/etc/systemd/logind.conf.d/90-pegbox.conf
    system/journald.conf:/etc/systemd/journald.conf.d/90-pegbox.conf
    system/sysctl.conf:/etc/sysctl.d/99-pegbox.conf
    70-pegbox.rules:/etc/udev/rules.d/70-pegbox.rules
    pegbox-kiosk:/usr/local/bin/pegbox-kiosk"
card_files="
    system/pegbox-card.service:$units/pegbox-card.service
    system/getty.conf:$units/getty@tty1.service.d/pegbox.conf"
card_link=$units/multi-user.target.wants/pegbox-card.service
left_by_1_1=$units/userconfig.service.d/pegbox.conf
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

# The card's set-up shows these lines on the screen.
step() { say "-> $*"; }

places() { for file in $1; do say "${file#*:}"; done; }

refuse() {
    say "install.sh: $*" >&2
    exit 2
}

read_options() {
    unset rotate panel
    uninstall=false card=false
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
        --card) card=true ;; # run by pegbox-card.service, which has stopped the kiosk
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

has_desktop() {
    systemctl is-enabled --quiet display-manager 2>/dev/null && [ "$(systemctl get-default)" = graphical.target ]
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
    if $card && has_desktop; then
        refuse "this system has a desktop, which would take the screen. Write Raspberry Pi OS Lite (64-bit) to the card."
    fi
    if [ "$(findmnt --noheadings --output SOURCE / 2>/dev/null)" = overlayroot ]; then
        refuse "the root is read-only, so changes would be gone after a reboot." \
            "Delete the word that starts with overlayroot= from /boot/firmware/cmdline.txt, and reboot." \
            "(raspi-config's disable_overlayfs misses overlayroot=tmpfs:recurse=0.)"
    fi
}

# A checkout is built here, with packages from pip's index. A bundle holds every wheel already.
is_bundle() { [ ! -f "$source/pyproject.toml" ]; }

check_source() {
    [ -f "$source/constraints.txt" ] || $card ||
        refuse "$source is neither a Pegbox checkout nor a whole bundle. Run the script where it came."
    is_bundle || return 0
    # pip would call a missing wheel a conflict of versions.
    (cd "$source" && sha256sum --check --status SHA256SUMS 2>/dev/null) ||
        refuse "a file in $source is missing or damaged. Unpack the zip or the bundle again."
    command -v python3 >/dev/null || return 0
    version=$(python3 -c 'import sys; print(sys.version_info[1])')
    grep -q "wheels/pygame_ce-.*-cp3$version-" "$source/SHA256SUMS" ||
        refuse "this bundle has no wheels for Python 3.$version. Use a newer one, or install from a checkout."
}

# False in a chroot, as when a card image is being prepared.
systemd_runs() { [ -d /run/systemd/system ]; }

installed() { [ "$(dpkg-query --show --showformat '${db:Status-Status}' "$1" 2>/dev/null)" = installed ]; }

# A new Pi runs apt by itself soon after its first boot.
apt_install() { apt-get install --quiet --yes --no-install-recommends -o DPkg::Lock::Timeout=300 "$@"; }

install_packages() {
    set --
    for package in $packages; do
        installed "$package" || set -- "$@" "$package"
    done
    alsa=
    installed libasound2 || installed libasound2t64 || alsa=libasound2
    [ -n "$*$alsa" ] || return 0
    step "Installing system packages."
    export DEBIAN_FRONTEND=noninteractive
    # A power cut can leave a list cut short, and a package half installed.
    ! $card || rm -rf /var/lib/apt/lists/* /var/cache/apt/*.bin
    dpkg --configure --pending || true # here and below, the last step fails too, and says what to do
    apt-get update --quiet || true
    apt_install --fix-broken --no-remove || true
    if [ -n "$alsa" ] && apt-cache show libasound2t64 >/dev/null 2>&1; then
        alsa=libasound2t64 # its name since Trixie
    fi
    if ! apt_install --download-only "$@" ${alsa:+"$alsa"}; then
        say "install.sh: these system packages are missing, and apt needs a network to fetch them: $* $alsa" >&2
        ! $card || failure=3 # the card's set-up then waits for one
        return 1
    fi
    apt_install "$@" ${alsa:+"$alsa"}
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
    if is_bundle; then set -- SHA256SUMS; else set -- pyproject.toml host plugins deploy/card deploy/*.py; fi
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
        step "This version is installed already."
        new=$old
        return
    fi
    step "Installing Pegbox."
    new=$(mktemp -d "$home/venv-XXXXXX")
    chmod 755 "$new"
    python3 -m venv "$new"
    cp "$source/constraints.txt" "$new/"
    install -D -m 644 -t "$new/deploy" "$source/deploy/set_config.py"
    install -D -m 644 -t "$new/deploy/card" "$source"/deploy/card/*.py
    if is_bundle; then
        # A zip that was unpacked over an older one has that one's wheels too.
        set -- --no-index --find-links "$source/wheels" "$source/$(grep -o 'wheels/pegbox-.*' "$source/SHA256SUMS")"
    else
        set -- "$source"
    fi
    # As a variable, since --constraint does not reach the build tools.
    PIP_CONSTRAINT=$new/constraints.txt "$new/bin/pip" install --quiet --disable-pip-version-check \
        --no-cache-dir --only-binary pygame-ce "$@"
    [ -z "$old" ] || "$new/bin/python" "$source/deploy/keep_plugins.py" "$old"
    step "Checking that it works."
    works "$new"
    fingerprint >"$new/fingerprint"
}

# As the service's user, who may not be allowed to open the script where it lies.
data_copy() { runuser -u pegbox -- sh -s "$1" "$data" <"$source/deploy/data_copy.sh"; }

# A new version may change the database's format, and the old one would then refuse the file.
keep_the_old() {
    rm -f "$home/on-trial"
    { places "$kiosk_files $card_files" && printf '%s\n' "$card_link" "$left_by_1_1" "$current" "$config"; } |
        tar --create --file "$home/before.tar" --absolute-names --ignore-failed-read --warning=no-failed-read \
            --files-from -
    case $state in
    active | activating)
        step "Copying the scores, in case the new version fails."
        stopped=true
        systemctl stop pegbox # a database that is being written cannot be copied
        data_copy make
        copied=true
        sync
        ! $card || ln -s "$old" "$home/on-trial"
        ;;
    esac
}

# A card's upgrade that lost its power after the switch has not been tried yet, and its way back is still there.
was_cut_off() { $card && [ "$new" = "$old" ] && [ -d "$home/on-trial" ]; }

resume_trial() {
    [ -d "$data/.before-upgrade" ] || data_copy make
    old=$(readlink "$home/on-trial") stopped=true copied=true
}

# Whole or not at all: after a power cut, an empty unit would never run again to mend itself.
place() {
    case $2 in */bin/*) mode=755 ;; *) mode=644 ;; esac
    install -D -m "$mode" "$source/deploy/$1" "$2.new"
    sync "$2.new"
    mv -f "$2.new" "$2"
}

# Removes each file that is named on standard input, and a unit's folder that it leaves empty.
remove_files() {
    while read -r file; do
        rm -f "$file"
        case $file in "$units"/*.d/*) rmdir "${file%/*}" 2>/dev/null || true ;; esac
    done
}

reload_system() {
    systemd_runs || return 0
    systemctl daemon-reload
    systemctl restart systemd-sysctl systemd-journald
    journalctl --flush
    systemctl kill --kill-who=main --signal=HUP systemd-logind || true # one that starts later reads the file then
    udevadm control --reload
    udevadm trigger --action=add --subsystem-match=backlight
}

switch_over() {
    switched=true
    mkdir -p "${config%/*}/plugins" "${config%/*}/boards" "${config%/*}/locale"
    [ -e "$config" ] || place config.toml "$config"
    [ -z "${rotate+given}" ] || "$new/bin/python" "$source/deploy/set_config.py" "$config" display rotate "$rotate"
    [ -z "${panel+given}" ] || "$new/bin/python" "$source/deploy/set_config.py" "$config" panel port "$panel"
    for file in $kiosk_files $card_files; do
        place "${file%%:*}" "${file#*:}"
    done
    say "$left_by_1_1" | remove_files
    sync # a power cut must not leave the link pointing at files that never reached the card
    ln -sfn "$new" "$current"
    systemctl enable --quiet --no-reload pegbox pegbox-card
    reload_system
}

# Only a kiosk that was on the screen can show whether the new version is as good.
# A first install waits for the reboot: starting would close the console that it may be typed on.
start_again() {
    case $state in
    active)
        step "Starting the kiosk."
        timeout 120 systemctl start pegbox || return # one that cannot open the screen waits for it for ever
        process=$(systemctl show --value --property MainPID pegbox)
        sleep 5
        [ "$process" != 0 ] && [ "$process" = "$(systemctl show --value --property MainPID pegbox)" ]
        ;;
    activating) systemctl start --no-block pegbox ;;
    esac
}

remove_other_venvs() {
    rm -f "$home/on-trial"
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
        $card || remove_card_service # which otherwise tries again
        say "install.sh: failed, for the reason above. Mend that and run it again." >&2
        exit "$failure"
    fi
    # The data goes back first: after a power cut in between, the new version can still read it.
    if $copied; then
        systemctl stop pegbox
        journalctl --unit pegbox --lines 20 --no-pager >&2
        data_copy restore
    fi
    if $switched; then
        tar --extract --file "$home/before.tar" --absolute-names
        { places "$kiosk_files $card_files" && say "$card_link"; } |
            grep -vxF "$(tar --list --file "$home/before.tar" --absolute-names)" | remove_files
        sync
        reload_system
    fi
    # The card's set-up starts it once the failure has been on the screen.
    $card || ! $stopped || start_again
    remove_other_venvs "$old"
    say "install.sh: failed, for the reason above. The old version is still in place." >&2
    exit 1
}

remove_program() {
    if [ -e "$units/pegbox.service" ]; then
        systemctl disable --quiet pegbox
        ! systemd_runs || systemctl stop pegbox
        ! systemd_runs || systemctl stop pegbox-switch-off.path 2>/dev/null || true # 1.1 has none
        { places "$kiosk_files" && say "$left_by_1_1"; } | remove_files
        reload_system
    fi
    rm -rf "$current" /var/cache/pegbox
    remove_other_venvs none
    rmdir --ignore-fail-on-non-empty "$home" # the owner may have put the checkout there
}

remove_card_service() {
    { places "$card_files" && say "$card_link"; } | remove_files
    systemd_runs || return 0
    systemctl daemon-reload
    systemctl start --no-block getty@tty1
}

read_options "$@"
check_system
source=$(dirname "$(dirname "$(readlink -f "$0")")")
$uninstall || check_source
# It may be running an installer of its own, and its last reports need the program.
if $uninstall && systemd_runs && [ -e "$units/pegbox-card.service" ]; then systemctl stop pegbox-card; fi
mkdir -p "$home"
exec 9<"$home"
flock --nonblock 9 || refuse "another install.sh is running. Wait for it to end."

if $uninstall; then
    remove_program
    remove_card_service
    say "Pegbox is removed. Settings, dropped-in plugins and scores are kept. To remove those too:"
    say "  sudo rm -rf ${config%/*} ${config%/*}.before $data && sudo userdel pegbox"
    exit
fi

old=
[ ! -d "$current" ] || old=$(readlink "$current")
state=inactive stopped=false copied=false switched=false failure=1

trap undo EXIT
trap 'exit 1' HUP INT TERM PIPE
install_packages
add_user
build_venv
! systemd_runs || state=$(systemctl show --value --property ActiveState pegbox)
if [ -n "$old" ]; then
    ! $card || state=active
    if was_cut_off; then resume_trial; else keep_the_old; fi
fi
switch_over
if ! start_again; then
    say "install.sh: the new version did not reach the screen and stay there. Is the screen connected?" >&2
    exit 1
fi
trap - EXIT
! $copied || data_copy drop
remove_other_venvs "$new"
sync

! $card || exit 0
if has_desktop; then
    say "A desktop would take the screen at boot. Turn it off: sudo systemctl set-default multi-user.target"
fi
if [ "$state" = active ]; then
    say "Pegbox is installed and running."
else
    say "Pegbox is installed. Start it with: sudo reboot"
fi
say "Settings are in $config. If something does not work: sudo pegbox-kiosk doctor"
