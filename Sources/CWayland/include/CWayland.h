// What a Wayland compositor offers beyond SDL.
#pragma once
