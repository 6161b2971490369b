// Package nearest finds the palette entry nearest to a colour, in pure Go, with
// exactly the answers of color.Palette.Index.
package nearest

import (
	"image/color"
	"sync"
	"sync/atomic"
)

// An Entry is a colour of the palette that may be chosen.
type Entry struct {
	color.RGBA64
	Index uint8
}

// A Finder searches up to 256 entries. It is safe for concurrent use.
type Finder struct {
	// Entries is in order of index, and must not change after the first search.
	Entries []Entry

	fullScans atomic.Int32
	grid      atomic.Pointer[grid]
	buildGrid sync.Once
}

// scansPerGrid is about how many full scans cost as much as building a grid.
const scansPerGrid = 2048

// Find returns the index of the entry nearest to c, or 0 if there is none.
func (f *Finder) Find(c color.RGBA64) uint8 {
	among := everyPosition[:len(f.Entries)]
	if len(among) == 0 {
		return 0
	}
	if g := f.grid.Load(); g != nil && c.A == 0xffff {
		among = g.candidates(c)
	} else if c.A == 0xffff && f.fullScans.Add(1) > scansPerGrid {
		f.buildGrid.Do(func() { f.grid.Store(newGrid(f.Entries)) })
	}
	return f.Entries[closest(f.Entries, among, c)].Index
}

var everyPosition = func() (positions [256]uint8) {
	for i := range positions {
		positions[i] = uint8(i)
	}
	return positions
}()

// closest returns the position in entries, among those given, that is nearest to c.
func closest(entries []Entry, among []uint8, c color.RGBA64) uint8 {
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
