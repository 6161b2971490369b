//go:build peers

#pragma GCC target("prefer-vector-width=128")
#define ROW_PRAGMA _Pragma("GCC unroll 1")
#include "loops.h"

const form form_128_rolled = FORM("128-bit, rolled");
