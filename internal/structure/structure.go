// Package structure finds what is special about a blend table, so that a
// cheaper kernel can give exactly the same pixels.
package structure

import (
	"bytes"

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
	if corner := smallCorner(t, 16); corner != nil {
		return Structure{Kind: op.Blend16, Corner: corner}
	}
	if corner := smallCorner(t, 32); corner != nil {
		return Structure{Kind: op.Blend32, Corner: corner}
	}
	return Structure{Kind: op.Blend}
}

// smallCorner returns the corner of a table that seems to belong to a palette of
// some number of colours: it gives no other index, except by keeping an operand.
// A sample is enough, because the kernels test every vector before they use it.
func smallCorner(t *[256][256]uint8, colours int) (corner []uint8) {
	for s := 0; s < 256; s += 5 {
		for d := s % 7; d < 256; d += 7 {
			if result := int(t[s][d]); result >= colours && result != s && result != d {
				return nil
			}
		}
	}
	for s := range colours {
		corner = append(corner, t[s][:colours]...)
	}
	return corner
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
