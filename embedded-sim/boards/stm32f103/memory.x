MEMORY {
    FLASH : ORIGIN = 0x08000000, LENGTH = 64K
    RAM   : ORIGIN = 0x20000000, LENGTH = 20K
}

ASSERT(_stack_start - __sheap >= 5K, "less than 5 KB of RAM is left for the stack");
