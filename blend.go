package blit8

import (
	"fmt"
	"slices"

	"github.com/blit8/blit8/internal/op"
	"github.com/blit8/blit8/internal/structure"
)

// A Blend is a table that combines a source index with the destination's. It is
// safe to share between goroutines. Only [NewBlend] and [LiveBlend] make valid ones.
type Blend struct {
	kind   op.Op
	rows   [][256]uint8 // [src][dst], for every kind but the live ones
	line   *[256]uint8  // for Tint and Shade: the result by the one operand
	fields *fieldTables // for Sliding and Separable
	corner []uint8      // for Blend16 and Blend32: that many columns of that many rows
	live   *liveTable   // for the live kinds
	soft   *softTables  // for the soft kinds, whose rows are those of every level
}

// fieldTables gives the assembly the names of the fields, through go_asm.h.
type fieldTables structure.Fields

// NewBlend prepares the table t, in which drawing index s over index d gives
// t[s][d]. It copies t, and takes a little over 64 KiB.
//
// Drawing is several times faster if t depends on one operand only, treats
// three bit fields of an index independently, as the tables of the default
// palette do, or belongs to a palette of up to 16 colours (32 with AVX-512).
// The pixels are those of t in every case.
func NewBlend(t *[256][256]uint8) *Blend {
	if t == nil {
		panic("blit8: NewBlend of a nil table")
	}
	return blendOver((*[256][256]uint8)(slices.Clone(t[:])))
}

// blendOver returns a Blend that keeps t.
func blendOver(t *[256][256]uint8) *Blend {
	found := structure.Find(t)
	return &Blend{kind: found.Kind, rows: t[:], line: found.Line, fields: (*fieldTables)(found.Fields), corner: found.Corner}
}

// LiveBlend returns a Blend that reads the caller's table at each draw, so edits
// show at once. With s and d cut to their low srcBits and dstBits, drawing index
// s over index d gives table[s<<dstBits|d]. Do not edit it during a draw.
//
// A table for 4 and 4 bits is the fastest, as is a smaller one in a slice of at
// least 256 bytes, and with AVX-512 one for 5 and 5. LiveBlend panics unless
// both counts are from 1 to 8, and the table is long enough for them.
func LiveBlend(table []uint8, srcBits, dstBits int) *Blend {
	if min(srcBits, dstBits) < 1 || max(srcBits, dstBits) > 8 {
		panic(fmt.Sprintf("blit8: LiveBlend needs 1 to 8 bits of each index, not %d and %d", srcBits, dstBits))
	}
	size := 1 << (srcBits + dstBits)
	if len(table) < size {
		panic(fmt.Sprintf("blit8: the table has %d entries, but %d and %d bits need %d", len(table), srcBits, dstBits, size))
	}
	srcMask, fits := uint8(1<<srcBits-1), uint8(0xff>>dstBits)
	b := &Blend{kind: op.Live, live: &liveTable{
		entries: table[:size], dstBits: uint64(dstBits), spareBits: uint64(8 - dstBits),
		srcLow: srcMask & fits, srcHigh: srcMask &^ fits, dstMask: uint8(1<<dstBits - 1),
	}}
	if size <= 256 && len(table) >= 256 {
		b.kind = op.Live8
	} else if size == 1<<10 {
		b.kind = op.Live10
	}
	return b
}

// A liveTable is the caller's table, and how kernels make an offset into it. Its
// low byte is (s&srcLow)<<dstBits | d&dstMask, and its high byte (s&srcHigh)>>spareBits.
type liveTable struct {
	entries                  []uint8
	dstBits, spareBits       uint64
	srcLow, srcHigh, dstMask uint8
}

// row returns the entries for one source index.
func (t *liveTable) row(src uint8) []uint8 {
	return t.entries[int(src&(t.srcLow|t.srcHigh))<<t.dstBits:][:int(t.dstMask)+1]
}

// LiveTable returns the entries that a Blend from [LiveBlend] reads. For any other it returns nil.
func (b *Blend) LiveTable() []uint8 {
	if b == nil || b.live == nil {
		return nil
	}
	return b.live.entries
}

// At returns the result of drawing index src over index dst.
func (b *Blend) At(src, dst uint8) uint8 {
	if b.check(); b.live != nil {
		return b.live.row(src)[dst&b.live.dstMask]
	}
	return b.rows[src][dst]
}

// row returns the results of drawing one index over each other. Only a live blend needs the buffer.
func (b *Blend) row(src uint8, buffer *[256]uint8) *[256]uint8 {
	if b.live == nil {
		return &b.rows[src]
	}
	for n := copy(buffer[:], b.live.row(src)); n < len(buffer); {
		n += copy(buffer[n:], buffer[:n])
	}
	return buffer
}

func (b *Blend) check() {
	if b.kind == op.Copy {
		panic("blit8: the Blend was not made by NewBlend or LiveBlend")
	}
}
