package blit8

import (
	"fmt"
	"slices"

	"github.com/blit8/blit8/internal/op"
	"github.com/blit8/blit8/kernels"
)

// Lookup sets dst[i] = table[a[i]][b[i]], for as many pixels as the shortest
// slice has. With light levels in a and a texture in b, it is per-pixel lighting.
//
// It reads the caller's own table, which may change between calls. It panics,
// before it writes, if some a[i] is not a row of the table. dst may be a or b.
// Any other overlap also works as if the inputs were read first, but allocates.
func Lookup(dst, a, b []uint8, table [][256]uint8, tier kernels.Tier) {
	t := resolve(tier)
	n := min(len(dst), len(a), len(b))
	if n == 0 {
		return
	}
	dst, a, b, table = dst[:n], a[:n], b[:n], table[:min(len(table), 256)]
	if len(table) < 256 && reaches(a, uint8(len(table))) {
		i := slices.IndexFunc(a, func(row uint8) bool { return int(row) >= len(table) })
		panic(fmt.Sprintf("blit8: a[%d] is %d, but the table has %d rows", i, a[i], len(table)))
	}
	if overlap(dst, bytesOf(table)) {
		table = slices.Clone(table)
	}
	if &a[0] != &dst[0] && overlap(dst, a) {
		a = slices.Clone(a)
	}
	if &b[0] != &dst[0] && overlap(dst, b) {
		b = slices.Clone(b)
	}

	if t.kernel(op.Lookup, n) == pureGo { // a short call would spend longer on making a job
		lookupRow(planeOf(dst, 0).at, planeOf(a, 0).at, planeOf(b, 0).at, n, planeOf(table, 0).at)
		return
	}
	var j job
	j.op, j.tier, j.blend = op.Lookup, t, &Blend{rows: table}
	j.dst, j.src, j.third, j.width, j.height = planeOf(dst, 0), planeOf(a, 0), planeOf(b, 0), n, 1
	j.run()
}

// reaches reports whether any of the values is limit or more.
func reaches(values []uint8, limit uint8) bool {
	if len(values) < 16 || limit == 0 {
		return slices.Max(values) >= limit
	}
	// A byte's low seven bits carry into its top bit if they reach the limit's.
	// Up to 128 either that or its own top bit is enough; beyond, it takes both.
	addend, p, last := uint64(-limit&0x7f)*everyByte, planeOf(values, 0).at, len(values)-16
	var reached uint64
	if limit <= 128 {
		for i := 0; i < len(values); i += 16 {
			v, w := word(p, min(i, last)), word(p, min(i, last)+8)
			reached |= v | w | (v + addend) | (w + addend)
		}
	} else {
		for i := 0; i < len(values); i += 16 {
			v, w := word(p, min(i, last)), word(p, min(i, last)+8)
			reached |= v&(v&lowSeven+addend) | w&(w&lowSeven+addend)
		}
	}
	return reached&^lowSeven != 0
}
