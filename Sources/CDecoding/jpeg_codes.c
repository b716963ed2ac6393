#include "jpeg_codes.h"

static fv_leap leap_over(const fv_codes *codes, uint64_t bits) {
  fv_leap leap = {0, 0};
  while (leap.length < FV_LEAP_BITS) {
    fv_code code = fv_code_at(codes, bits << leap.length);
    unsigned terms = fv_terms_of(code.symbol);
    if (!code.length || leap.length + code.length > FV_LEAP_BITS || leap.terms + terms > 63) break;
    if (!terms) return (fv_leap){leap.length + code.length, leap.terms + FV_LEAP_STOPS};
    // The last value may reach past the bits in view, since only its length matters.
    leap.length += code.length + (code.symbol & 15);
    leap.terms += terms;
  }
  return leap.length ? leap : (fv_leap){0, FV_LEAP_STOPS};
}

bool fv_codes_prepare(fv_codes *codes, const JHUFF_TBL *table, bool is_ac) {
  if (!table) return false;
  memset(codes->short_codes, 0, sizeof codes->short_codes);
  memcpy(codes->symbols, table->huffval, sizeof codes->symbols);
  int32_t value = 0, place = 0;
  for (int length = 1; length <= FV_LONGEST_CODE; length++, value *= 2) {
    int count = table->bits[length];
    // No code may be all ones.
    if (place + count > 256 || value + count >= 1 << length) return false;
    codes->shifts[length] = place - value;
    codes->ends[length] = value + count;
    for (; count > 0; count--, value++, place++) {
      fv_code code = {length, table->huffval[place]};
      if (!is_ac && code.symbol > 15) return false;
      for (int spare = FV_SHORT_BITS - length, rest = 0; spare >= 0 && rest < 1 << spare; rest++)
        codes->short_codes[value << spare | rest] = code;
    }
  }
  for (uint64_t bits = 0; is_ac && bits < 1 << FV_LEAP_BITS; bits++)
    codes->leaps[bits] = leap_over(codes, bits << (64 - FV_LEAP_BITS));
  return true;
}
