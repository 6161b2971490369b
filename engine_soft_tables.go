package blit8

import "github.com/blit8/blit8/internal/op"

// levelRows is how many rows lie from one level's table to the next. The spare
// one keeps an entry of every level from competing for the same set of the cache.
const levelRows = 257

// softTables says how an alpha chooses among the levels.
type softTables struct {
	start                [256]uint32 // by alpha: the offset of its level's table
	lastClear, lastMixed uint8       // the highest alpha that is clear, and that is not solid
	fill                 op.Op       // the kind of a fill

	// The average of an alpha and one of these has its top bit set if it is not
	// clear, or if it is solid. Like the next, they repeat one byte, ready to load.
	toShown, toSolid [16]uint8

	// levelOf's quotient and remainder, split between an alpha's high and low four bits.
	highLevel, highRemainder, lowLevel, lowRemainder [16]uint8

	// For the default palette. The source's weight, in 256ths, is the weightBits of
	// alpha + halfLevel, or else the first or last weight for its high four bits.
	halfLevel, weightBits                 [16]uint8
	firstWeight, lastWeight, toLastWeight [16]uint8
	weighing                              uint64 // flags from package op
}

// levelOf returns the level, out of n, that is nearest to an alpha.
func levelOf(alpha, n int) int { return (alpha*n + 127) / 255 }

// slotOf returns where a level's table lies among the others. Of 256 levels no
// alpha takes the middle one, so that goes last, and the rest draw as 255 do.
func slotOf(level, n int) int {
	switch {
	case n < 256 || level < 128:
		return level
	case level == 128:
		return 256
	}
	return level - 1
}

func sixteenOf(b uint8) (all [16]uint8) {
	for i := range all {
		all[i] = b
	}
	return all
}

// softBlend returns the blend of soft jobs, given the rows of levels 0 to n.
func softBlend(rows [][256]uint8, n int) Blend {
	t := &softTables{fill: op.SoftFill}
	for alpha := range t.start {
		level := levelOf(alpha, n)
		t.start[alpha] = uint32(level * levelRows * 256)
		if level == 0 {
			t.lastClear = uint8(alpha)
		}
		if level < n {
			t.lastMixed = uint8(alpha)
		}
	}
	t.toShown, t.toSolid = sixteenOf(254-t.lastClear), sixteenOf(254-t.lastMixed)
	for i := range 16 {
		t.highLevel[i], t.highRemainder[i] = uint8(levelOf(16*i, n)), uint8((16*i*n+127)%255)
		t.lowLevel[i], t.lowRemainder[i] = uint8(i*n/255), uint8(i*n%255)
	}
	if n > 16 && n != 32 {
		return Blend{kind: op.Soft, rows: rows, soft: t}
	}
	t.setWeights(n)
	for _, sparesKey := range []uint64{0, op.SparesKey} {
		if t.weighing |= sparesKey; t.gives(rows, n) {
			t.fill = op.SoftFillDefault
			return Blend{kind: op.SoftDefault, rows: rows, soft: t}
		}
	}
	return Blend{kind: op.Soft, rows: rows, soft: t}
}

func (t *softTables) setWeights(n int) {
	if n == 32 {
		t.weighing = op.WeighsFiner
	}
	if n >= 16 {
		t.halfLevel, t.weightBits = sixteenOf(uint8(128/n)), sixteenOf(uint8(-256/n))
		return
	}
	t.weighing, t.weightBits = op.WeighsByTable, sixteenOf(0xff)
	for high := range 16 {
		first, last := levelOf(16*high, n), levelOf(16*high+15, n)
		t.firstWeight[high], t.lastWeight[high] = uint8(tableWeight(first, n)), uint8(tableWeight(last, n))
		for alpha := 16*high + 15; alpha >= 16*high && levelOf(alpha, n) == last; alpha-- {
			t.toLastWeight[high] = uint8(255 - alpha)
		}
	}
}

// tableWeight returns a level's weight in 256ths, rounded to a multiple of 4.
func tableWeight(level, n int) int { return (64*level + n/2) / n * 4 }

// gives reports whether the kernels for the default palette would give every
// entry of the tables between the clear and the solid level.
func (t *softTables) gives(rows [][256]uint8, n int) bool {
	for level := 1; level < n; level++ {
		weight, rounding := level*256/n, 128
		if t.weighing&op.WeighsByTable != 0 {
			weight, rounding = tableWeight(level, n), 128+8 // two of the averages round up
		}
		// fields[f][s] is the row for a source of s in field f, with only that field set.
		var fields [3][8][256]uint8
		for f, field := range [...]struct{ shift, top int }{{0, 7}, {3, 3}, {5, 7}} {
			for s := range field.top + 1 {
				for index := range 256 {
					d := index >> field.shift & field.top
					mean := (s*weight + d*(256-weight) + rounding) >> 8
					if t.weighing&op.SparesKey != 0 && f == 2 && weight == 128 && s+d == 13 {
						mean--
					}
					fields[f][s][index] = uint8(mean << field.shift)
				}
			}
		}
		for s := range 256 {
			row, green, blue, red := &rows[level*levelRows+s], &fields[0][s&7], &fields[1][s>>3&3], &fields[2][s>>5]
			for d := 0; d < len(row); d += 8 {
				if little.Uint64(row[d:]) != little.Uint64(green[d:])|little.Uint64(blue[d:])|little.Uint64(red[d:]) {
					return false
				}
			}
		}
	}
	return true
}
