package blit8

import (
	"fmt"
	"image/color"
	"slices"

	"github.com/blit8/blit8/internal/nearest"
	"github.com/blit8/blit8/internal/op"
	"github.com/blit8/blit8/kernels"
)

// A Matcher finds the palette entries nearest to colours. Its answers are
// exactly those of color.Palette.Index: least squared distance in premultiplied
// RGBA, and the lowest index on a tie. It is safe for concurrent use.
//
// After many searches in pure Go it builds an index of about 50 KiB, once.
// Apart from that, matching does not allocate. The zero Matcher gives index 0.
type Matcher struct {
	finder nearest.Finder
	exact  []term // for 8-bit colours; nil where 8 bits could decide wrongly
	rough  []term // for any colour, but close calls need a second look
}

// NewMatcher returns a Matcher for the first 256 entries of p. It never chooses
// a nil entry or an excluded index, unless there is no other: then it gives 0.
func NewMatcher(p color.Palette, exclude ...uint8) *Matcher {
	p = p[:min(len(p), 256)]
	entries := make([]nearest.Entry, 0, len(p))
	// A duplicate would make every search for its colour a close call. This
	// notices nearly all of them, by the last entry with the same hash.
	var last [1024]uint8
	for i, c := range p {
		if c == nil || slices.Contains(exclude, uint8(i)) {
			continue
		}
		r, g, b, a := c.RGBA()
		wide, slot := color.RGBA64{uint16(r), uint16(g), uint16(b), uint16(a)}, &last[((r*31+g)*61+b+a)*0x9e3779b1>>22]
		if len(entries) == 0 || entries[*slot].RGBA64 != wide {
			*slot = uint8(len(entries))
			entries = append(entries, nearest.Entry{RGBA64: wide, Index: uint8(i)})
		}
	}
	return &Matcher{finder: nearest.Finder{Entries: entries}, exact: exactTerms(entries), rough: roughTerms(entries)}
}

// Match sets each dst[i] to the index nearest to pixel i of rgba, which has
// four bytes a pixel like image.RGBA.Pix. It panics if rgba is too short.
func (m *Matcher) Match(dst, rgba []uint8, tier kernels.Tier) {
	if len(rgba)/4 < len(dst) {
		panic(fmt.Sprintf("blit8: rgba is too short: length %d, for %d pixels", len(rgba), len(dst)))
	}
	if k := m.kernel(op.SearchBest, len(dst), tier); k != pureGo && m.exact != nil {
		m.searchExact(dst, rgba, k)
		return
	}
	var wide [searchBatch]color.RGBA64
	for ; len(dst) > 0; dst = dst[min(len(dst), searchBatch):] {
		batch := dst[:min(len(dst), searchBatch)]
		for i := range batch {
			c := rgba[4*i:][:4]
			wide[i] = color.RGBA64{uint16(c[0]) * 0x101, uint16(c[1]) * 0x101, uint16(c[2]) * 0x101, uint16(c[3]) * 0x101}
		}
		m.Match64(batch, wide[:], tier)
		rgba = rgba[4*len(batch):]
	}
}

// Match64 sets each dst[i] to the index nearest to colors[i]. It panics if
// colors is shorter than dst.
func (m *Matcher) Match64(dst []uint8, colors []color.RGBA64, tier kernels.Tier) {
	if len(colors) < len(dst) {
		panic(fmt.Sprintf("blit8: colors is too short: length %d, for %d pixels", len(colors), len(dst)))
	}
	if k := m.kernel(op.SearchBestTwo, len(dst), tier); k != pureGo {
		m.searchRough(dst, colors, k)
		return
	}
	for i := range dst {
		if i > 0 && colors[i] == colors[i-1] {
			dst[i] = dst[i-1]
		} else {
			dst[i] = m.finder.Find(colors[i])
		}
	}
}

// kernel returns the kernel for a number of queries.
func (m *Matcher) kernel(o op.Op, queries int, tier kernels.Tier) kernel {
	if t := resolve(tier); len(m.finder.Entries) > 0 {
		return t.kernel(o, queries)
	}
	return pureGo
}
