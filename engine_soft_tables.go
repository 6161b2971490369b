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
}

// levelOf returns the level, out of n, that is nearest to an alpha.
func levelOf(alpha, n int) int { return (alpha*n + 127) / 255 }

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
	return Blend{kind: op.Soft, rows: rows, soft: t}
}
