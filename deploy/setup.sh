#!/bin/sh
# Start the service that installs Pegbox from the card, and then looks at the card at every boot.
#
# vendor-data runs this at a card's first boot. Where there is no cloud-init, type:
#   sudo sh /boot/firmware/pegbox/program/deploy/setup.sh
set -eu
boot=/boot/firmware
source=$boot/pegbox/program/deploy
units=/etc/systemd/system

refuse() {
    printf 'setup.sh: %s\n' "$1" >&2
    exit 2
}

[ "$(id -u)" = 0 ] || refuse "this needs root. Run it with sudo."
[ -d "$source/system" ] || refuse "there is no $source/system. Unzip the card's zip into $boot."

# With no user from Imager, a wizard asks for one, and holds up the boot until it is answered.
# The same service makes the user of a userconf file, with no question.
if [ ! -e "$boot/userconf" ] && [ ! -e "$boot/userconf.txt" ] && systemctl is-enabled --quiet userconfig 2>/dev/null; then
    systemctl disable --quiet userconfig
    systemctl stop --no-block userconfig
fi

install -D -m 644 "$source/system/getty.conf" "$units/getty@tty1.service.d/pegbox.conf"
install -D -m 644 "$source/system/pegbox-card.service" "$units/pegbox-card.service"
systemctl enable --quiet pegbox-card
sync # once the service has started, vendor-data no longer runs this
systemctl restart --no-block pegbox-card
echo "Pegbox's set-up has begun. The kiosk's screen shows its progress."
