MEMORY {
    FLASH : ORIGIN = 0x10000000, LENGTH = 4096K
    STACK : ORIGIN = 0x20000000, LENGTH = 64K
    RAM   : ORIGIN = 0x20000000 + 64K, LENGTH = 512K - 64K
}

/* The boot ROM looks for this in the first 4 KB of flash. */
SECTIONS {
    .start_block : ALIGN(4) { KEEP(*(.start_block)); } > FLASH
} INSERT AFTER .vector_table;

_stext = ALIGN(ADDR(.start_block) + SIZEOF(.start_block), 8);
