// The desktop's session bus and its screen reader.
#pragma once
