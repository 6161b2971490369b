package blit8

import "github.com/blit8/blit8/internal/op"

// compareGeneric compares a band in columns of one word.
func compareGeneric(c *comparison) {
	for i := range (c.width + op.CompareWidth - 1) / op.CompareWidth {
		c.unchanged[i] = ^uint64(0)
	}
	out, x := planeOf(c.rows[:], 0).at, 0
	for ; x+8 <= c.width; x += 8 {
		var rows uint64
		if c.height < bandRows || differInBand(c.before.moved(x, 0), c.after.moved(x, 0)) {
			for y := range c.height {
				rows = rows>>1 | nonzero(word(c.before.at, y*c.before.stride+x)^word(c.after.at, y*c.after.stride+x))
			}
			const gatherTops = 0x0002040810204081
			c.unchanged[x/op.CompareWidth] &^= nonzero(rows) * gatherTops >> 56 << (x % op.CompareWidth)
		}
		putWord(out, x, rows)
	}
	for ; x < c.width; x++ {
		var rows uint64
		for y := range c.height {
			rows = rows>>1 | nonzero(uint64(*pixel(c.before.at, y*c.before.stride+x)^*pixel(c.after.at, y*c.after.stride+x)))
		}
		c.rows[x] = uint8(rows)
		c.unchanged[x/op.CompareWidth] &^= nonzero(rows) >> 7 << (x % op.CompareWidth)
	}
}

// differInBand compares the first word of each row of a whole band.
func differInBand(a, b plane) bool {
	row := func(y int) uint64 { return word(a.at, y*a.stride) ^ word(b.at, y*b.stride) }
	return row(0)|row(1)|row(2)|row(3)|row(4)|row(5)|row(6)|row(7) != 0
}

// nonzero returns the top bit of each byte that is not 0.
func nonzero(w uint64) uint64 { return (w&lowSeven + lowSeven | w) &^ lowSeven }
