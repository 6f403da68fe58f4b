// Packs one byte a cell into blocks of 16×8 cells, with one bit a cell and one 16-bit lane a row.

/**
 * Which of 16 ids (each below 128) belong to a set. Byte `id & 15` of the set has bit `id >> 4` for each member, so
 * two shuffles test all the lanes.
 */
export function membersOf(ids: v128, set: v128): v128 {
  const bitOfHighNibble = i8x16(1, 2, 4, 8, 16, 32, 64, -128, 0, 0, 0, 0, 0, 0, 0, 0);
  const low = v128.and(ids, i8x16.splat(15));
  const high = v128.and(i16x8.shr_u(ids, 4), i8x16.splat(15));
  const bit = i8x16.swizzle(bitOfHighNibble, high);
  return i8x16.eq(v128.and(i8x16.swizzle(set, low), bit), bit);
}

/**
 * Writes 32 bytes a block to the zeroed `planes`: open cells, then breakable ones. A spare block column and a spare
 * block row above and below stay empty, so that the search needs no bounds checks. `sets` holds the two sets of ids.
 */
export function packBlocks(cells: usize, width: i32, height: i32, sets: usize, planes: usize): void {
  const openIds = v128.load(sets);
  const wallIds = v128.load(sets, 16);
  const columns = (width + 15) >> 4;
  const lastMask = 0xffff >> (-width & 15);
  for (let y = 0; y < height; y++) {
    let source = cells + y * width;
    let target = planes + ((y >> 3) + 1) * (columns + 1) * 32 + (y & 7) * 2;
    for (let column = 1; column <= columns; column++) {
      const ids = v128.load(source);
      const mask = select<i32>(lastMask, 0xffff, column === columns);
      store<u16>(target, i8x16.bitmask(inline.always(membersOf(ids, openIds))) & mask);
      store<u16>(target, i8x16.bitmask(inline.always(membersOf(ids, wallIds))) & mask, 16);
      source += 16;
      target += 32;
    }
  }
}
