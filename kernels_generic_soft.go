package blit8

import (
	"math/bits"

	"github.com/blit8/blit8/internal/op"
)

// A wordLimit is a byte, prepared for comparing the bytes of words with it.
type wordLimit struct{ addend, low uint64 }

func newWordLimit(limit uint8) wordLimit {
	return wordLimit{uint64(^limit&0x7f) * everyByte, uint64(^limit&0x80) * everyByte}
}

// exceededBy returns the top bits of the bytes of w that are over the limit: the
// carries out of adding its complement.
func (l wordLimit) exceededBy(w uint64) uint64 {
	return (w&l.low | (w|l.low)&(w&lowSeven+l.addend)) &^ lowSeven
}

// softGeneric looks nothing up in a word whose pixels are all clear or solid.
func softGeneric(st *style, r *rect, cover *plane) {
	if r.width < 8 {
		softPixels(st, r, cover)
		return
	}
	t, table := st.blend.soft, st.blendTable()
	key, flip, last := st.key.repeated(), st.op.Has(op.Flip), r.width-8
	lastClear, lastMixed := newWordLimit(t.lastClear), newWordLimit(t.lastMixed)
	fills, index := st.op.FillsSoftly(), uint64(st.index)*everyByte
	for y := range r.height {
		dst, src, alpha := r.dst.moved(0, y).at, r.src.moved(0, y).at, cover.moved(0, y).at
		for x := 0; x < r.width; x += 8 {
			at := min(x, last)
			a, s := word(alpha, at), word(src, at)
			if flip {
				a, s = bits.ReverseBytes64(word(alpha, last-at)), bits.ReverseBytes64(word(src, last-at))
			}
			// The last word may step back over pixels that are done, and clears their alpha.
			if a &= (^uint64(0) << (uint(x-at) * 8 & 63)) &^ key.hidden(s); a == 0 {
				continue
			}
			if fills {
				s = index
			}
			d, solid := word(dst, at), lastMixed.exceededBy(a)
			result := d ^ (d^s)&(solid<<1-solid>>7)
			if mixed := lastClear.exceededBy(a) &^ solid; mixed != 0 {
				even, odd := offsets(s, d)
				lookUp := func(lane int, offsets uint64) uint64 {
					return uint64(*pixel(table, int(t.start[uint8(a>>(8*lane))])+int(uint16(offsets>>(lane/2*16))))) << (8 * lane)
				}
				all := lookUp(0, even) | lookUp(1, odd) | lookUp(2, even) | lookUp(3, odd) | lookUp(4, even) | lookUp(5, odd) | lookUp(6, even) | lookUp(7, odd)
				result ^= (result ^ all) & (mixed<<1 - mixed>>7)
			}
			putWord(dst, at, result)
		}
	}
}

// softPixels is for narrow rows.
func softPixels(st *style, r *rect, cover *plane) {
	t, table, first, step := st.blend.soft, st.blendTable(), 0, 1
	if st.op.Has(op.Flip) {
		first, step = r.width-1, -1
	}
	fills, s, key := st.op.FillsSoftly(), st.index, st.key.orNone()
	for y := range r.height {
		dst, src, alpha := r.dst.row(y, r.width), r.src.moved(first, y).at, cover.moved(first, y).at
		for x, d := range dst {
			if !fills {
				s = *pixel(src, x*step)
			}
			switch a := *pixel(alpha, x*step); {
			case a <= t.lastClear || int(s) == key:
			case a > t.lastMixed:
				dst[x] = s
			default:
				dst[x] = *pixel(table, int(t.start[a])+int(s)<<8+int(d))
			}
		}
	}
}
