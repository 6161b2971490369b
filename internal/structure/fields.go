package structure

import (
	"encoding/binary"
	"math/bits"
	"slices"

	"github.com/blit8/blit8/internal/op"
)

const everyByte = 0x0101010101010101

var little = binary.LittleEndian

// A layout splits an index into three bit fields, lowest first. A table is
// separable if each field of its result depends only on that field of the operands.
type layout [3]uint8

// layouts holds every split into fields of at most three bits.
var layouts = [...]layout{
	{0x07, 0x18, 0xe0}, // the default palette
	{0x03, 0x1c, 0xe0}, // RGB332
	{0x07, 0x38, 0xc0}, // BGR233
}

// Fields is a separable table, in the forms that the kernels read.
// Results are already in their field's place.
type Fields struct {
	// For Separable on AVX-512, with the lowest field first.
	Permute                  [3][64]uint8 // by s<<3 | d, each the three bits from the field's start
	SrcRotation, DstRotation [3]uint32    // the right rotations that bring the field to bits 3 and 0

	// For Separable on AVX2, with the two-bit field last.
	Chained [9][16]uint8 // by s<<width | d; a field's later rows are XORed with the one before
	Shift   [3]uint64    // where each field starts

	// For Sliding, with the lowest field first. The result is d&Base plus,
	// for each field f, BySum[f][((s^Complement)&Mask[f] + d&Mask[f]) >> (0, 2 or 5)].
	BySum            [3][16]uint8
	Mask             [3][16]uint8 // these three repeat one byte, ready to load
	Complement, Base [16]uint8
}

func findLayout(rows *[256][256]uint8) (layout, bool) {
	for _, l := range layouts {
		if l.separatesSource(rows) && l.separatesDestination(rows) {
			return l, true
		}
	}
	return layout{}, false
}

// separatesSource reports whether setting a field of the source changes only that
// field of the result, and always in the same way.
func (l layout) separatesSource(rows *[256][256]uint8) bool {
	var change [256 / 8]uint64
	for _, mask := range l {
		for value := unit(mask); value <= int(mask); value += unit(mask) {
			for i := range change {
				change[i] = (little.Uint64(rows[value][8*i:]) ^ little.Uint64(rows[0][8*i:])) & (uint64(mask) * everyByte)
			}
			for lower := range unit(mask) {
				if !differBy(&rows[value+lower], &rows[lower], &change) {
					return false
				}
			}
		}
	}
	return true
}

func differBy(a, b *[256]uint8, change *[256 / 8]uint64) bool {
	for i := 0; i < len(change); i += 4 {
		a, b, change := (*[32]uint8)(a[8*i:]), (*[32]uint8)(b[8*i:]), (*[4]uint64)(change[i:])
		wrong := func(i int) uint64 { return little.Uint64(a[8*i:]) ^ little.Uint64(b[8*i:]) ^ change[i] }
		if wrong(0)|wrong(1)|wrong(2)|wrong(3) != 0 {
			return false
		}
	}
	return true
}

// separatesDestination checks the rows of one field alone, from which
// separatesSource derives the rest.
func (l layout) separatesDestination(rows *[256][256]uint8) bool {
	var differs uint64
	for _, mask := range l {
		for s := 0; s <= int(mask); s += unit(mask) {
			row := &rows[s]
			for d := 0; d < 256; d += 8 {
				like := d & int(mask)
				differs |= (little.Uint64(row[d:]) ^ little.Uint64(row[like:])) & (uint64(mask) * everyByte)
				for i := d; like == d && i < d+8; i++ {
					differs |= uint64((row[i] ^ row[i&int(mask)]) & mask)
				}
			}
		}
	}
	return differs == 0
}

// unit returns the step between the values of a field.
func unit(mask uint8) int { return int(mask & -mask) }

// tables condenses a table that is separable by l, and returns its kind.
func (l layout) tables(rows *[256][256]uint8) (*Fields, op.Op) {
	// result looks up a field by an index with width bits of each operand.
	result := func(mask uint8, i, width int) uint8 {
		shift := bits.TrailingZeros8(mask)
		return rows[uint8(i>>width)<<shift&mask][uint8(i)<<shift&mask] & mask
	}
	t, widestFirst := new(Fields), l
	for f, mask := range l {
		shift := uint32(bits.TrailingZeros8(mask))
		t.SrcRotation[f], t.DstRotation[f] = (shift-3)%32, shift
		for i := range t.Permute[f] {
			t.Permute[f][i] = result(mask, i, 3)
		}
	}
	slices.SortStableFunc(widestFirst[:], func(a, b uint8) int { return bits.OnesCount8(b) - bits.OnesCount8(a) })
	for f, mask := range widestFirst {
		t.Shift[f] = uint64(bits.TrailingZeros8(mask))
		for i, width := 0, bits.OnesCount8(mask); i < 1<<(2*width); i++ {
			entry := result(mask, i, width)
			if i >= 16 {
				entry ^= result(mask, i-16, width)
			}
			t.Chained[4*f+i/16][i%16] = entry
		}
	}
	// Sums fit additive tables, differences shadows, and differences added to
	// the destination fit translucency.
	for _, form := range [...][2]uint8{{0, 0}, {0xff, 0}, {0xff, 0xff}} {
		if t.slides(rows, l, form[0], form[1]) {
			return t, op.Sliding
		}
	}
	return t, op.Separable
}

// slides fills the tables for Sliding, and reports whether they give every entry.
func (t *Fields) slides(rows *[256][256]uint8, l layout, complement, base uint8) bool {
	for i := range 16 {
		t.Mask[0][i], t.Mask[1][i], t.Mask[2][i], t.Complement[i], t.Base[i] = l[0], l[1], l[2], complement, base
	}
	for f, mask := range l {
		var filled [16]bool
		shift := [...]int{0, 2, 5}[f]
		for s := 0; s <= int(mask); s += unit(mask) {
			for d := 0; d <= int(mask); d += unit(mask) {
				sum := (int((uint8(s)^complement)&mask) + d) >> shift
				step := rows[s][d]&mask - uint8(d)&base
				if sum >= len(filled) || filled[sum] && t.BySum[f][sum] != step {
					return false
				}
				t.BySum[f][sum], filled[sum] = step, true
			}
		}
	}
	return true
}
