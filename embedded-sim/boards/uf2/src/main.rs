//! Packs a program for a Pico or a Pico 2 as a UF2 file: `siltbox-uf2 PROGRAM OUTPUT`.
//!
//! The boot loader takes only whole pages, so the program is laid out as it lies in flash first.

use std::error::Error;
use std::{env, fs};

use elf::ElfBytes;
use elf::abi::PT_LOAD;
use elf::endian::LittleEndian;

/// Where flash starts, and how much of it a Pico has.
const FLASH: u64 = 0x1000_0000;
const FLASH_BYTES: usize = 2 << 20;

/// The bytes of flash in a block, and of the whole block.
const PAGE: usize = 256;
const BLOCK: usize = 512;

const MAGIC: [u32; 3] = [0x0a32_4655, 0x9e5d_5157, 0x0ab1_6f30];
const HAS_FAMILY: u32 = 0x2000;

/// The families of the two chips. A boot loader passes over the blocks of another.
const RP2040: u32 = 0xe48b_ff56;
const RP2350: u32 = 0xe48b_ff59;

/// What an RP2350 looks for in the first 4 KB, and does not start without.
const START_BLOCK: u32 = 0xffff_ded3;

fn flash(program: &[u8]) -> Result<Vec<u8>, Box<dyn Error>> {
    let file = ElfBytes::<LittleEndian>::minimal_parse(program)?;
    let segments = file.segments().ok_or("the program has no segments")?;
    let mut flash = Vec::new();
    for segment in segments.iter().filter(|it| it.p_type == PT_LOAD && it.p_filesz > 0) {
        let bytes = file.segment_data(&segment)?;
        let start = segment.p_paddr.wrapping_sub(FLASH) as usize;
        let end = start.checked_add(bytes.len()).filter(|&end| end <= FLASH_BYTES);
        let end = end.ok_or("the program does not lie in a Pico's flash")?;
        flash.resize(flash.len().max(end.next_multiple_of(PAGE)), 0);
        flash[start..end].copy_from_slice(bytes);
    }
    Ok(flash)
}

fn main() -> Result<(), Box<dyn Error>> {
    let [_, program, output] = &env::args_os().collect::<Vec<_>>()[..] else {
        return Err("usage: siltbox-uf2 PROGRAM OUTPUT".into());
    };
    let flash = flash(&fs::read(program)?)?;
    let has_start_block = flash.chunks(4).take(1024).any(|word| word == START_BLOCK.to_le_bytes());
    let family = if has_start_block { RP2350 } else { RP2040 };
    let (mut blocks, count) = (Vec::new(), (flash.len() / PAGE) as u32);
    for (number, page) in (0..).zip(flash.chunks(PAGE)) {
        let address = FLASH as u32 + number * PAGE as u32;
        let header = [MAGIC[0], MAGIC[1], HAS_FAMILY, address, PAGE as u32, number, count, family];
        blocks.extend(header.into_iter().flat_map(u32::to_le_bytes));
        blocks.extend(page);
        blocks.resize(blocks.len().next_multiple_of(BLOCK) - size_of::<u32>(), 0);
        blocks.extend(MAGIC[2].to_le_bytes());
    }
    Ok(fs::write(output, blocks)?)
}
