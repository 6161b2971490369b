//go:build peers

#pragma GCC target("prefer-vector-width=512")
#define ROW_PRAGMA _Pragma("GCC unroll 1")
#include "loops.h"

const form form_512_rolled = FORM("512-bit, rolled");
