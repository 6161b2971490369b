//go:build peers

#pragma GCC target("prefer-vector-width=512")
#include "loops.h"

const form form_512 = FORM("512-bit");
