# -nostdlib keeps out Debian's libgcc, which holds 68020 instructions. The last two -f flags stop
# Debian's gcc from making long accesses at odd addresses.
M68K_FLAGS := -m68000 -O2 -Wall -Wextra -ffreestanding -fno-pic -fno-store-merging \
    -fno-expensive-optimizations -nostdlib -static -Wl,--build-id=none,-z,noexecstack
