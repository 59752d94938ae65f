MEMORY {
    BOOT2 : ORIGIN = 0x10000000, LENGTH = 0x100
    FLASH : ORIGIN = 0x10000100, LENGTH = 2048K - 0x100
    /* The four striped banks and the two small ones after them. */
    STACK : ORIGIN = 0x20000000, LENGTH = 26K
    RAM   : ORIGIN = 0x20000000 + 26K, LENGTH = 264K - 26K
}

SECTIONS {
    .boot2 ORIGIN(BOOT2) : { KEEP(*(.boot2)); } > BOOT2
} INSERT BEFORE .text;
