package blit8

import (
	"fmt"
	"image/color"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/blit8/blit8/kernels"
)

// A Matcher finds the palette entries nearest to colours. Its answers are
// exactly those of color.Palette.Index: least squared distance in premultiplied
// RGBA, and the lowest index on a tie. It is safe for concurrent use.
//
// After many searches in pure Go it builds an index of about 50 KiB, once.
// Apart from that, matching does not allocate. The zero Matcher gives index 0.
type Matcher struct {
	entries []candidate // in order of index
	exact   []term      // for 8-bit colours; nil where 8 bits could decide wrongly
	rough   []term      // for any colour, but close calls need a second look

	fullScans atomic.Int32
	grid      atomic.Pointer[grid]
	buildGrid sync.Once
}

// A candidate is a palette entry that may be chosen.
type candidate struct {
	color.RGBA64
	index uint8
}

// NewMatcher returns a Matcher for the first 256 entries of p. It never chooses
// a nil entry or an excluded index, unless there is no other: then it gives 0.
func NewMatcher(p color.Palette, exclude ...uint8) *Matcher {
	p = p[:min(len(p), 256)]
	m := &Matcher{entries: make([]candidate, 0, len(p))}
	// A duplicate would make every search for its colour a close call. This
	// notices nearly all of them, by the last entry with the same hash.
	var last [1024]uint8
	for i, c := range p {
		if c == nil || slices.Contains(exclude, uint8(i)) {
			continue
		}
		r, g, b, a := c.RGBA()
		wide, slot := color.RGBA64{uint16(r), uint16(g), uint16(b), uint16(a)}, &last[((r*31+g)*61+b+a)*0x9e3779b1>>22]
		if len(m.entries) == 0 || m.entries[*slot].RGBA64 != wide {
			*slot = uint8(len(m.entries))
			m.entries = append(m.entries, candidate{wide, uint8(i)})
		}
	}
	m.exact, m.rough = exactTerms(m.entries), roughTerms(m.entries)
	return m
}

// Match sets each dst[i] to the index nearest to pixel i of rgba, which has
// four bytes a pixel like image.RGBA.Pix. It panics if rgba is too short.
func (m *Matcher) Match(dst, rgba []uint8, tier kernels.Tier) {
	if len(rgba)/4 < len(dst) {
		panic(fmt.Sprintf("blit8: rgba is too short: length %d, for %d pixels", len(rgba), len(dst)))
	}
	if tier = resolve(tier); m.exact != nil && m.vectorsPay(tier, len(dst)) {
		m.searchExact(dst, rgba, tier)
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
	if tier = resolve(tier); m.vectorsPay(tier, len(dst)) {
		m.searchRough(dst, colors, tier)
		return
	}
	for i := range dst {
		if i > 0 && colors[i] == colors[i-1] {
			dst[i] = dst[i-1]
		} else {
			dst[i] = m.nearest(colors[i])
		}
	}
}

// vectorsPay reports whether a vector search beats the pure-Go one.
func (m *Matcher) vectorsPay(tier kernels.Tier, queries int) bool {
	return tier > kernels.Generic && len(m.entries) > 0 && queries > 1
}

// scansPerGrid is about how many full scans cost as much as building a grid.
const scansPerGrid = 2048

// nearest is the pure-Go search.
func (m *Matcher) nearest(c color.RGBA64) uint8 {
	among := everyPosition[:len(m.entries)]
	if len(among) == 0 {
		return 0
	}
	if g := m.grid.Load(); g != nil && c.A == 0xffff {
		among = g.candidates(c)
	} else if c.A == 0xffff && m.fullScans.Add(1) > scansPerGrid {
		m.buildGrid.Do(func() { m.grid.Store(newGrid(m.entries)) })
	}
	return m.entries[closest(m.entries, among, c)].index
}

var everyPosition = func() (positions [256]uint8) {
	for i := range positions {
		positions[i] = uint8(i)
	}
	return positions
}()

// closest returns the position in entries, among those given, that is nearest to c.
func closest(entries []candidate, among []uint8, c color.RGBA64) uint8 {
	best := ^uint64(0)
	for _, i := range among {
		best = min(best, uint64(distance(&entries[i].RGBA64, c))<<8|uint64(i))
	}
	return uint8(best)
}

// distance is the squared distance as image/color rounds it: a quarter of each channel's.
func distance(e *color.RGBA64, c color.RGBA64) uint32 {
	r, g, b, a := uint32(e.R)-uint32(c.R), uint32(e.G)-uint32(c.G), uint32(e.B)-uint32(c.B), uint32(e.A)-uint32(c.A)
	return r*r>>2 + g*g>>2 + b*b>>2 + a*a>>2
}
