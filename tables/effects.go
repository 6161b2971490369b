package tables

import (
	"fmt"

	"github.com/blit8/blit8"
)

// Effects holds the usual tables of a palette, ready for [blit8.Options].
type Effects struct {
	// Alpha[i] weighs the source i/levels: Alpha[0] leaves the destination's
	// colour, and Alpha[levels] gives the source's, unless that index is reserved.
	// In [DefaultPalette], Alpha[1] of 16 is still the same as Alpha[0].
	Alpha []*blit8.Blend
	// Soft is the same tables, for [blit8.DrawSoft] and [blit8.FillSoft].
	Soft *blit8.Levels
	// Additive adds the source's light, and Shadow takes it away.
	Additive, Shadow *blit8.Blend
	// Gray is a remap to greys.
	Gray *[256]uint8
}

// Effects builds every table for the given number of alpha levels, usually 12,
// 16 or 32. Each level takes 64 KiB. It panics unless there are 1 to 256.
func (b *Builder) Effects(levels int) *Effects {
	if levels < 1 || levels > 256 {
		panic(fmt.Sprintf("tables: there can be 1 to 256 alpha levels, not %d", levels))
	}
	e := &Effects{
		Alpha:    make([]*blit8.Blend, levels+1),
		Soft:     blit8.NewLevels(levels, func(i int) *[256][256]uint8 { return b.Alpha(i, levels) }),
		Additive: blit8.NewBlend(b.Additive()),
		Shadow:   blit8.NewBlend(b.Shadow()),
		Gray:     b.Gray(),
	}
	for i := range e.Alpha {
		e.Alpha[i] = e.Soft.Blend(i)
	}
	return e
}
