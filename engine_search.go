package blit8

import (
	"image/color"

	"github.com/blit8/blit8/internal/nearest"
)

// The squared distance from a query q to an entry p is |q|² + |p|² − 2p·q. The
// first part is the same for every entry, so the nearest is the one with the
// least score |p|² − 2p·q: two multiplications of 16-bit pairs, and a constant.

// A term is one entry's score as a function of the query.
type term struct {
	redBlue, greenAlpha [2]int16 // the weights of the query's channels
	bias                uint32   // its low byte is the entry's index
	_                   uint32
}

func (t *term) set(r, g, b, a, scale int16, bias uint32) {
	t.redBlue[0], t.redBlue[1], t.greenAlpha[0], t.greenAlpha[1], t.bias = scale*r, scale*b, scale*g, scale*a, bias
}

// searchBatch is a multiple of the number of queries that any kernel takes at once.
const searchBatch = 64

// A search is the argument of the search kernels. For each query they find the
// least score among the terms, and some find the second least too.
type search struct {
	terms []term // at least one
	count int    // at least one
	// The kernels for the best alone multiply each 8-bit channel by 128.
	rgba [4 * searchBatch]uint8
	// Those for the best two clear the low byte of the weighted sum before they add the bias.
	redBlue, greenAlpha [searchBatch][2]int16
	best, second        [searchBatch]uint32
}

// exactTerms returns terms whose scores are the 8-bit ones times 256, or nil if
// those could order the entries differently from image/color.
func exactTerms(entries []nearest.Entry) []term {
	terms := make([]term, len(entries))
	for i := range entries {
		e := &entries[i]
		r, g, b, a := int16(e.R>>8), int16(e.G>>8), int16(e.B>>8), int16(e.A>>8)
		if ((e.R^e.R>>8)|(e.G^e.G>>8)|(e.B^e.B>>8)|(e.A^e.A>>8))&0xff != 0 {
			return nil
		}
		// image/color rounds each channel's part of the distance down. That
		// breaks a tie between two entries only if all four channels differ by
		// an odd number.
		if (e.A^entries[0].A)&1 != 0 {
			return nil
		}
		terms[i].set(r, g, b, a, -4, 1<<27+norm(r, g, b, a)<<8+uint32(e.Index))
	}
	return terms
}

func norm(r, g, b, a int16) uint32 {
	return uint32(int32(r)*int32(r) + int32(g)*int32(g) + int32(b)*int32(b) + int32(a)*int32(a))
}

func (m *Matcher) searchExact(dst, rgba []uint8, k kernel) {
	s := search{terms: m.exact}
	for ; len(dst) > 0; dst = dst[min(len(dst), searchBatch):] {
		batch := dst[:min(len(dst), searchBatch)]
		s.count = len(batch)
		copy(s.rgba[:], rgba[:4*len(batch)])
		s.launch(k)
		for i := range batch {
			batch[i] = uint8(s.best[i])
		}
		rgba = rgba[4*len(batch):]
	}
}

// roughOffset keeps the scores of 14-bit colours positive.
const roughOffset = 1<<28 + 1<<24

// rough returns the top 14 bits of each channel, centred on zero.
func rough(c color.RGBA64) (r, g, b, a int16) {
	return int16(c.R>>2) - 1<<13, int16(c.G>>2) - 1<<13, int16(c.B>>2) - 1<<13, int16(c.A>>2) - 1<<13
}

func roughTerms(entries []nearest.Entry) []term {
	terms := make([]term, len(entries))
	for i := range entries {
		e := &entries[i]
		r, g, b, a := rough(e.RGBA64)
		terms[i].set(r, g, b, a, -2, (roughOffset+norm(r, g, b, a))&^0xff|uint32(e.Index))
	}
	return terms
}

// searchRough searches in 14 bits, and leaves close calls to the pure-Go search.
func (m *Matcher) searchRough(dst []uint8, colors []color.RGBA64, k kernel) {
	s := search{terms: m.rough}
	for ; len(dst) > 0; dst = dst[min(len(dst), searchBatch):] {
		batch := dst[:min(len(dst), searchBatch)]
		s.count = len(batch)
		for i := range batch {
			r, g, b, a := rough(colors[i])
			s.redBlue[i][0], s.redBlue[i][1], s.greenAlpha[i][0], s.greenAlpha[i][1] = r, b, g, a
		}
		s.launch(k)
		for i := range batch {
			query := norm(s.redBlue[i][0], s.greenAlpha[i][0], s.redBlue[i][1], s.greenAlpha[i][1])
			switch {
			case clearWinner(s.best[i], s.second[i], query):
				batch[i] = uint8(s.best[i])
			case i > 0 && colors[i] == colors[i-1]:
				batch[i] = batch[i-1]
			default:
				batch[i] = m.finder.Find(colors[i])
			}
		}
		colors = colors[len(batch):]
	}
}

// clearWinner reports whether the best rough score is surely the true best.
//
// A score is between 510 too low and 255 too high, from its low byte. Dropping
// two bits a channel moves a distance by at most 1.5, so the winner must lead
// by over 3: in squares, by over 6√near + 9, and a little for image/color's rounding.
func clearWinner(best, second, queryNorm uint32) bool {
	near := int64(best) + int64(queryNorm) - roughOffset + 510
	lead := int64(second) - int64(best) - 765 - 16
	return lead > 0 && lead*lead > 36*near
}
