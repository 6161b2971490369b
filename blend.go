package blit8

import (
	"slices"

	"github.com/blit8/blit8/internal/op"
	"github.com/blit8/blit8/internal/structure"
)

// A Blend is a 256×256 table that is ready to draw with. It is immutable and
// safe to share between goroutines. Only [NewBlend] makes valid ones.
type Blend struct {
	rows   [][256]uint8 // [src][dst], whatever the kind
	kind   op.Op        // Tint, Shade, Sliding, Separable or Blend
	line   *[256]uint8  // for Tint and Shade: the result by the one operand
	fields *fieldTables // for Sliding and Separable
}

// fieldTables gives the assembly the names of the fields, through go_asm.h.
type fieldTables structure.Fields

// NewBlend prepares the table t, in which drawing index s over index d gives
// t[s][d]. It copies t, and takes a little over 64 KiB.
//
// Drawing is several times faster if t depends on one operand only, or treats
// three bit fields of an index independently, as the tables of the default
// palette do. NewBlend checks all 65,536 entries before it relies on either.
func NewBlend(t *[256][256]uint8) *Blend {
	if t == nil {
		panic("blit8: NewBlend of a nil table")
	}
	found := structure.Find(t)
	return &Blend{rows: slices.Clone(t[:]), kind: found.Kind, line: found.Line, fields: (*fieldTables)(found.Fields)}
}

// At returns the result of drawing index src over index dst.
func (b *Blend) At(src, dst uint8) uint8 {
	b.check()
	return b.rows[src][dst]
}

func (b *Blend) check() {
	if b.rows == nil {
		panic("blit8: the Blend was not made by NewBlend")
	}
}
