#define SDL_MAIN_HANDLED
// Swift has no use for the vector intrinsics, and importing them is slow.
#define SDL_DISABLE_IMMINTRIN_H
#include <SDL2/SDL.h>
#include <SDL2/SDL_ttf.h>
