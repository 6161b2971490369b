//go:build peers

#pragma GCC target("prefer-vector-width=256")
#pragma GCC optimize("unroll-loops")
#include "loops.h"

const form form_256_unrolled = FORM("256-bit, unrolled");
