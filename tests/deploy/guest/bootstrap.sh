#!/bin/sh
# Make a bare Debian root in a folder: bootstrap.sh amd64|arm64 SUITE FOLDER
# amd64 boots under QEMU and has none of the packages that the installer must bring.
# arm64 is only unpacked, which is enough for qemu-user and needs no binfmt.
# DEBIAN_MIRROR replaces debootstrap's own choice.
set -eu
arch=$1 suite=$2 root=$3

if [ "$arch" = arm64 ]; then
    debootstrap --foreign --arch=arm64 --variant=minbase --include=python3 \
        "$suite" "$root" ${DEBIAN_MIRROR:+"$DEBIAN_MIRROR"}
    for package in "$root"/var/cache/apt/archives/*.deb; do
        dpkg-deb --fsys-tarfile "$package" | tar -x --keep-directory-symlink -C "$root"
    done
    exit
fi

debootstrap --variant=minbase --include=systemd,systemd-sysv,udev,dbus,kmod,busybox-static,sudo \
    "$suite" "$root" ${DEBIAN_MIRROR:+"$DEBIAN_MIRROR"}
cp /etc/hosts "$root/etc/hosts"
echo force-unsafe-io >"$root/etc/dpkg/dpkg.cfg.d/unsafe-io"

# The kernel is unpacked, not installed: Debian's initramfs tools fail in a chroot without /proc.
chroot "$root" apt-get update
kernel=$(chroot "$root" apt-cache depends linux-image-amd64 | awk '/Depends: linux-image/ { print $2 }')
chroot "$root" sh -c "cd /tmp && apt-get download $kernel"
dpkg-deb --fsys-tarfile "$root"/tmp/linux-image-*.deb | tar -x --keep-directory-symlink -C "$root"
rm "$root"/tmp/linux-image-*.deb
version=$(ls "$root/usr/lib/modules")
chroot "$root" depmod "$version"
mv "$root/boot/vmlinuz-$version" "$root/boot/vmlinuz"

# An initrd that only mounts the disk.
initrd=$root/tmp/initrd
mkdir -p "$initrd/bin" "$initrd/modules" "$initrd/dev" "$initrd/root"
cp "$root/bin/busybox" "$initrd/bin/"
number=10
for module in $(chroot "$root" modprobe -S "$version" --show-depends -a virtio_pci virtio_blk crc32c_generic ext4 |
    awk '$1 == "insmod" && !seen[$2]++ { print $2 }'); do
    number=$((number + 1))
    case $module in
    *.xz) xz -dc "$root$module" ;;
    *) cat "$root$module" ;;
    esac >"$initrd/modules/$number.ko"
done
cat >"$initrd/init" <<'INIT'
#!/bin/busybox sh
/bin/busybox --install -s /bin
mount -t devtmpfs dev /dev
for module in /modules/*; do insmod "$module"; done
until [ -e /dev/vda ]; do sleep 0.1; done
mount -t ext4 /dev/vda /root
mount --move /dev /root/dev
exec switch_root /root /sbin/init
INIT
chmod +x "$initrd/init"
chroot "$root" sh -c 'cd /tmp/initrd && find . | busybox cpio -o -H newc >/boot/initrd'
rm -r "$initrd"
