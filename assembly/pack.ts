// Packs one byte a cell into blocks of 16×8 cells, with one bit a cell and one 16-bit lane a row.

/**
 * Which of 16 ids belong to a set of 32 bytes. In the half for ids below 128 or the other, byte `id & 15` has bit
 * `(id >> 4) & 7` for each member, so three shuffles test all the lanes.
 */
export function membersOf(ids: v128, lower: v128, upper: v128): v128 {
  const bitOfHighNibble = i8x16(1, 2, 4, 8, 16, 32, 64, -128, 1, 2, 4, 8, 16, 32, 64, -128);
  // An index with its top bit set shuffles in a zero, which picks the half.
  const low = v128.and(ids, i8x16.splat(<i8>0x8f));
  const row = v128.or(i8x16.swizzle(lower, low), i8x16.swizzle(upper, v128.xor(low, i8x16.splat(-128))));
  const high = v128.and(i16x8.shr_u(ids, 4), i8x16.splat(15));
  const bit = i8x16.swizzle(bitOfHighNibble, high);
  return i8x16.eq(v128.and(row, bit), bit);
}

/**
 * Writes 32 bytes a block to the zeroed `planes`: open cells, then breakable ones. A spare block column and a spare
 * block row above and below stay empty, so that the search needs no bounds checks. `sets` holds the two sets of ids.
 */
export function packBlocks(cells: usize, width: i32, height: i32, sets: usize, planes: usize): void {
  const openLower = v128.load(sets);
  const openUpper = v128.load(sets, 16);
  const wallLower = v128.load(sets, 32);
  const wallUpper = v128.load(sets, 48);
  const columns = (width + 15) >> 4;
  const lastMask = 0xffff >> (-width & 15);
  for (let y = 0; y < height; y++) {
    let source = cells + y * width;
    let target = planes + ((y >> 3) + 1) * (columns + 1) * 32 + (y & 7) * 2;
    for (let column = 1; column <= columns; column++) {
      const ids = v128.load(source);
      const mask = select<i32>(lastMask, 0xffff, column === columns);
      store<u16>(target, i8x16.bitmask(inline.always(membersOf(ids, openLower, openUpper))) & mask);
      store<u16>(target, i8x16.bitmask(inline.always(membersOf(ids, wallLower, wallUpper))) & mask, 16);
      source += 16;
      target += 32;
    }
  }
}
