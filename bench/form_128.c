//go:build peers

#pragma GCC target("prefer-vector-width=128")
#include "loops.h"

const form form_128 = FORM("128-bit");
