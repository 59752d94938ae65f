//! What the compiler calls for what a Cortex-M0+ has no instruction for.
//!
//! These replace its general routines and give the same results. Division uses the RP2040's own
//! divider, whose state is not saved: no interrupt handler may divide.

#![allow(unsafe_code, reason = "the calling conventions of these routines are not Rust's")]

core::arch::global_asm!(
    ".macro routine name
        .global \\name
        .type \\name, %function
        .thumb_func
        \\name:
    .endm",
    // Divides r0 by r1, into r0 and the remainder r1. The divider takes eight cycles, and a branch
    // takes two. Reading the quotient ends the division, so it comes last.
    ".macro divide dividend
        movs r2, #0xd
        lsls r2, #28
        str r0, [r2, #\\dividend]
        str r1, [r2, #\\dividend + 4]
        b 1f
    1:  b 1f
    1:  b 1f
    1:  b 1f
    1:  ldr r1, [r2, #0x74]
        ldr r0, [r2, #0x70]
        bx lr
    .endm",
    ".section .text.routines, \"ax\", %progbits",
    "routine __aeabi_uidiv",
    "routine __aeabi_uidivmod",
    "divide 0x60",
    "routine __aeabi_idiv",
    "routine __aeabi_idivmod",
    "divide 0x68",
    // Multiplies r1:r0 by r3:r2. The high words reach only the high word of the product; the low
    // words are multiplied in halves.
    "routine __aeabi_lmul
        muls r1, r2
        muls r3, r0
        adds r1, r3
        mov r12, r4
        lsrs r3, r0, #16
        lsrs r4, r2, #16
        muls r4, r3
        adds r1, r4
        lsrs r4, r2, #16
        uxth r0, r0
        uxth r2, r2
        muls r4, r0
        muls r3, r2
        muls r0, r2
        lsls r2, r4, #16
        lsrs r4, #16
        adds r0, r2
        adcs r1, r4
        lsls r2, r3, #16
        lsrs r3, #16
        adds r0, r2
        adcs r1, r3
        mov r4, r12
        bx lr",
    // Copies r2 bytes from r1 to r0, which are both aligned: 16 at a time, then 4, then 1.
    "routine __aeabi_memcpy4",
    "routine __aeabi_memcpy8
        subs r2, #16
        blo 2f
        push {{r4-r6}}
    1:  ldm r1!, {{r3-r6}}
        stm r0!, {{r3-r6}}
        subs r2, #16
        bhs 1b
        pop {{r4-r6}}
    2:  adds r2, #12
        bmi 2f
    1:  ldm r1!, {{r3}}
        stm r0!, {{r3}}
        subs r2, #4
        bhs 1b
    2:  adds r2, #4
        beq 2f
    1:  subs r2, #1
        ldrb r3, [r1, r2]
        strb r3, [r0, r2]
        bne 1b
    2:  bx lr",
    // Counts the leading zeros of r0: it narrows to the highest four bits that hold a one, and
    // looks those up.
    "routine __clzsi2
        movs r1, #28
    .irp bits, 16, 8, 4
        lsrs r2, r0, #\\bits
        beq 1f
        movs r0, r2
        subs r1, #\\bits
    1:
    .endr
        adr r2, 2f
        ldrb r0, [r2, r0]
        adds r0, r1
        bx lr
        .balign 4
    2:  .byte 4, 3, 2, 2, 1, 1, 1, 1, 0, 0, 0, 0, 0, 0, 0, 0",
);
