//go:build peers

#pragma GCC optimize("no-tree-vectorize", "unroll-loops")
#include "loops.h"

const form form_scalar = FORM("scalar, unrolled");
