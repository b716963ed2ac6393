// Huffman tables for reading a block's DC term and stepping over the rest of it.
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

#include <jpeglib.h>

enum {
  FV_SHORT_BITS = 9,
  /// Two tables of leaps this wide fill the nearest cache.
  FV_LEAP_BITS = 13,
  FV_LONGEST_CODE = 16,
  /// Added to a leap's terms where it ends the block. Alone, it marks one that takes no code.
  FV_LEAP_STOPS = 128,
};

typedef struct {
  /// The length is 0 for bits that are no code.
  uint8_t length, symbol;
} fv_code;

/// All the AC codes that lie whole in some bits, with the values after them.
typedef struct {
  uint8_t length, terms;
} fv_leap;

typedef struct {
  fv_code short_codes[1 << FV_SHORT_BITS];
  /// By length: the first code that is too large, and what to add to a code for its symbol's place.
  int32_t ends[FV_LONGEST_CODE + 1], shifts[FV_LONGEST_CODE + 1];
  uint8_t symbols[256];
  fv_leap leaps[1 << FV_LEAP_BITS];
} fv_codes;

/// False for a table that is missing or can't be. Only AC tables get leaps.
bool fv_codes_prepare(fv_codes *codes, const JHUFF_TBL *table, bool is_ac);

#define FV_CODES_INLINE static inline __attribute__((always_inline))

/// The code at the top of `bits`.
FV_CODES_INLINE fv_code fv_code_at(const fv_codes *codes, uint64_t bits) {
  fv_code code = codes->short_codes[bits >> (64 - FV_SHORT_BITS)];
  if (__builtin_expect(code.length, 1)) return code;
  for (int length = FV_SHORT_BITS + 1; length <= FV_LONGEST_CODE; length++) {
    int32_t value = bits >> (64 - length);
    if (value < codes->ends[length])
      return (fv_code){length, codes->symbols[(value + codes->shifts[length]) & 255]};
  }
  return code;
}

/// How many terms an AC symbol stands for, or 0 for the end of the block.
FV_CODES_INLINE unsigned fv_terms_of(uint8_t symbol) {
  return symbol & 15 || symbol == 0xF0 ? (symbol >> 4) + 1 : 0;
}

/// At least 57 bits from a position, at the top.
FV_CODES_INLINE uint64_t fv_bits_at(const uint8_t *bytes, size_t position) {
  uint64_t word;
  memcpy(&word, bytes + position / 8, sizeof word);
  return __builtin_bswap64(word) << position % 8;
}

/// Reads one block, and adds its DC difference to `level`. False at bits that are no code.
FV_CODES_INLINE bool fv_read_block(const fv_codes *dc, const fv_codes *ac, const uint8_t *bytes,
                                   size_t *position, int16_t *level) {
  size_t at = *position;
  uint64_t bits = fv_bits_at(bytes, at);
  fv_code code = fv_code_at(dc, bits);
  if (!code.length) return false;
  // In two steps, since there may be no bits at all. A first bit of 0 marks a negative number.
  int32_t value = bits << code.length >> 1 >> (63 - code.symbol), range = 1 << code.symbol;
  *level += value < range / 2 ? value - range + 1 : value;
  bits <<= code.length + code.symbol;
  at += code.length + code.symbol;

  for (unsigned term = 1; term < 64;) {
    // `bits` has enough for one look, and the fresh ones are loaded while that is under way.
    fv_leap leap = ac->leaps[bits >> (64 - FV_LEAP_BITS)];
    bits = fv_bits_at(bytes, at);
    if (__builtin_expect(term + leap.terms < 64, 1)) {
      term += leap.terms;
    } else if (leap.length && term + leap.terms - FV_LEAP_STOPS < 64) {
      at += leap.length;
      break;
    } else {
      // A long code, or a full block, which ends with no code to say so.
      code = fv_code_at(ac, bits);
      if (!code.length) return false;
      leap.length = code.length + (code.symbol & 15);
      term = fv_terms_of(code.symbol) ? term + fv_terms_of(code.symbol) : 64;
    }
    bits <<= leap.length;
    at += leap.length;
  }
  *position = at;
  return true;
}
