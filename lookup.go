package blit8

import (
	"fmt"
	"slices"
	"unsafe"

	"github.com/blit8/blit8/internal/op"
	"github.com/blit8/blit8/kernels"
)

// lookupPiece is how many pixels Lookup takes at once, so that they stay in cache.
const lookupPiece = 1024

// Lookup sets dst[i] = table[a[i]][b[i]], for as many pixels as the shortest
// slice has. With light levels in a and a texture in b, it is per-pixel lighting.
//
// It reads the caller's own table, which may change between calls. It panics,
// before it writes, if some a[i] is not a row of the table. dst may be a or b.
// Any other overlap also works as if the inputs were read first, but allocates.
func Lookup(dst, a, b []uint8, table [][256]uint8, tier kernels.Tier) {
	tier = resolve(tier)
	n := min(len(dst), len(a), len(b))
	if n == 0 {
		return
	}
	dst, a, b, table = dst[:n], a[:n], b[:n], table[:min(len(table), 256)]
	if len(table) < 256 && reaches(a, uint8(len(table))) {
		i := slices.IndexFunc(a, func(row uint8) bool { return int(row) >= len(table) })
		panic(fmt.Sprintf("blit8: a[%d] is %d, but the table has %d rows", i, a[i], len(table)))
	}
	entries := bytesAt(start(table), 0, 256*len(table))
	raceRead(entries)
	if overlap(dst, entries) {
		table = slices.Clone(table)
	}
	if &a[0] != &dst[0] && overlap(dst, a) {
		a = slices.Clone(a)
	}
	if &b[0] != &dst[0] && overlap(dst, b) {
		b = slices.Clone(b)
	}

	// This is a blend of a onto b, so each piece of b is first put in dst's place.
	blend := Blend{rows: table}
	j := job{height: 1, tables: unsafe.Pointer(&blend), op: op.Blend, tier: tier}
	for x := 0; x < n; x += lookupPiece {
		j.width = min(lookupPiece, n-x)
		j.dst, j.src = start(dst[x:]), start(a[x:])
		if j.dst == j.src {
			j.blendOnto(b[x:])
			continue
		}
		copy(dst[x:x+j.width], b[x:])
		j.run()
	}
}

// blendOnto runs a one-row job in place, with background standing in for the destination.
func (j job) blendOnto(background []uint8) {
	var stage [lookupPiece]uint8
	dst := j.dstRow(0, 1)
	copy(stage[:j.width], background)
	j.dst = start(stage[:])
	j.run()
	copy(dst, stage[:])
}

// reaches reports whether any of the values is limit or more.
func reaches(values []uint8, limit uint8) bool {
	// Adding 256 − limit to a byte carries out of it just if it reaches the limit.
	addend := uint64(-limit) * everyByte
	var carries uint64
	for ; len(values) >= 16; values = values[16:] {
		v, w := little.Uint64(values), little.Uint64(values[8:])
		carries |= (v&addend | (v|addend)&^(v+addend)) | (w&addend | (w|addend)&^(w+addend))
	}
	return carries&^lowSeven != 0 || limit == 0 || len(values) > 0 && slices.Max(values) >= limit
}
