/* The stack comes first, so that an overflow leaves RAM and faults, and spoils nothing. */
_stack_end = ORIGIN(STACK);
_stack_start = ORIGIN(STACK) + LENGTH(STACK);

/* What every frame of every scene runs. It is loaded with the data. */
SECTIONS {
    .shared : ALIGN(4) {
        *(.text.*6screen4sign* .text.*5patch6double* .text.*5patch5widen* .text.*5patch*Rows*4read*)
        *(.text.*6render5flood*)
        . = ALIGN(4);
    } > RAM AT > FLASH
} INSERT AFTER .data;

/*
 * The hot loops of the sand, which `memory.rs` copies to the start of the storage. Other scenes use
 * that RAM, so only what they cannot reach belongs here. The patterns fit both of rustc's ways to
 * write a name, and `.ci/firmware-profile` shows what misses the cache.
 *
 * Sections of other scenes cannot share these addresses: the linker would let one use another's jumps
 * to flash.
 */
SECTIONS {
    .sand : AT(ALIGN(__veneer_limit, 8)) ALIGN(8) {
        __storage_start = .;
        *(.text.*4sand4heat6scalar* .text.*4sand6motion6scalar*last_able* .text.*4sand6motion6scalar*drop_cells*)
        *(.text.*6render4sand5quick*)
        . = ALIGN(8);
    } > RAM

    /* Only a world that has the flow runs these. */
    .flow : AT(LOADADDR(.sand) + SIZEOF(.sand)) ALIGN(8) {
        __flow_start = .;
        *(.text.*4sand4flow6scalar* .text.*4sand4flow6solver*relax* .text.*4sand4flow6solver*restrict*)
        *(.text.*4sand4flow*gather* .text.*4sand4flow*face_inside* .text.*4sand4flow*scatter*)
        *(.text.*4sand4flow*drag_inside* .text.*4sand4flow*5press* .text.*4sand4flow*classify*)
        *(.text.*4sand4flow*Cells*4sift* .text.*4sand4flow*Cells*4fill* .text.*4sand4flow*fill_inside*)
        *(.text.*4sand4flow*Cells*6settle* .text.*4sand4flow*Cells*turn_eddies* .text.*4sand4flow*Cells*7advance*)
        *(.text.*4sand4flow*6narrow* .text.*4sand4flow*find_gains* .text.*4sand4flow*7coarsen*)
        *(.text.*4sand4flow*7prolong* .text.*4sand4flow*5weigh* .text.*4sand4flow*7publish*)
        *(.text.*4sand4flow*Cells*3run* .text.*4sand4flow6solver*Solver*5clear*)
        . = ALIGN(8);
    } > RAM
} INSERT AFTER .uninit;

__loops = LOADADDR(.sand);
__flow_end = ADDR(.flow) + SIZEOF(.flow);
__storage_end = ORIGIN(RAM) + LENGTH(RAM);

ASSERT(SIZEOF(.sand) % 8 == 0 && SIZEOF(.flow) % 8 == 0, "the loops are not whole words");
ASSERT(__loops + SIZEOF(.sand) + SIZEOF(.flow) <= ORIGIN(FLASH) + LENGTH(FLASH), "the scripts do not fit in flash");
