// What an X server offers beyond SDL.
#pragma once
