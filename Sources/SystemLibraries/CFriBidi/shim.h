#include <fribidi/fribidi.h>

// Swift can't import these, which are macros built from macros in some versions.
static const FriBidiParType fribidi_paragraph_from_text = FRIBIDI_PAR_ON;
static const FriBidiParType fribidi_paragraph_right_to_left = FRIBIDI_PAR_RTL;
