// Package structure finds what is special about a blend table, so that a
// cheaper kernel can give exactly the same pixels.
package structure

import (
	"bytes"
	"math/bits"

	"github.com/blit8/blit8/internal/op"
)

// A Structure is the cheapest way to draw with a table.
type Structure struct {
	Kind   op.Op       // Tint, Shade, Sliding, Separable, Blend16, Blend32 or Blend
	Line   *[256]uint8 // for Tint and Shade: the result by the one operand
	Fields *Fields     // for Sliding and Separable
	Corner []uint8     // for Blend16 and Blend32: that many columns of that many rows
}

// Find examines a table that is indexed [src][dst]. It keeps no pointer to it.
func Find(t *[256][256]uint8) Structure {
	if column := sourceOnly(t[:]); column != nil {
		return Structure{Kind: op.Tint, Line: column}
	}
	if destinationOnly(t[:]) {
		return Structure{Kind: op.Shade, Line: new(t[0])}
	}
	if l, ok := findLayout(t); ok {
		fields, kind := l.tables(t)
		return Structure{Kind: kind, Fields: fields}
	}
	switch size := paletteSize(t); {
	case size <= 16:
		return Structure{Kind: op.Blend16, Corner: corner(t, 16)}
	case size <= 32:
		return Structure{Kind: op.Blend32, Corner: corner(t, 32)}
	}
	return Structure{Kind: op.Blend}
}

// paletteSize guesses the power of two that holds the palette of a table. A guess is
// enough, because the kernels test every vector before they use the corner.
func paletteSize(t *[256][256]uint8) int {
	var given uint64 // the bits that are set in any result
	for s := 0; s < len(t) && given&(0x80*everyByte) == 0; s++ {
		for d := 0; d < len(t[s]); d += 8 {
			given |= little.Uint64(t[s][d:])
		}
	}
	given |= given >> 32
	given |= given >> 16
	all := uint8(given | given>>8)
	if all >= 0x80 { // a small palette's table may keep any operand, so sample the other results
		all = 0
		for s := 0; s < 256; s += 5 {
			for d := s % 7; d < 256; d += 7 {
				if result := t[s][d]; int(result) != s && int(result) != d {
					all |= result
				}
			}
		}
	}
	return 1 << bits.Len8(all)
}

func corner(t *[256][256]uint8, size int) (entries []uint8) {
	for s := range size {
		entries = append(entries, t[s][:size]...)
	}
	return entries
}

// sourceOnly returns the one value of each row, or nil if some row has several.
func sourceOnly(rows [][256]uint8) *[256]uint8 {
	var column [256]uint8
	for s := range rows {
		if !bytes.Equal(rows[s][1:], rows[s][:255]) {
			return nil
		}
		column[s] = rows[s][0]
	}
	return new(column)
}

func destinationOnly(rows [][256]uint8) bool {
	for s := range rows {
		if rows[s] != rows[0] {
			return false
		}
	}
	return true
}
