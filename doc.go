// Package blit8 draws 8-bit indexed images with SIMD kernels, and expands them
// to a display's colour format.
//
// A pixel is an index into a palette. [Draw], [Fill], [DrawTiles], [DrawMany]
// and the other drawing calls work on indices alone: effects such as translucency
// are table lookups, prepared by [NewBlend]. Package tables builds the usual ones.
// Once a frame, an [Expander] turns the indices into RGB565 or 32-bit colour.
//
// Every function clips, gives the same pixels on every CPU, and writes no byte
// outside the clipped rectangle, so goroutines may draw into disjoint parts of
// one image. A malformed argument panics before anything is written.
package blit8

//go:generate go run -C asm .
