// Package quantize chooses the few colours that best stand for many.
//
// All of its arithmetic is in integers, and nothing depends on the order of a map,
// so a palette is the same on every run, tier and architecture.
package quantize

import (
	"math"
	"math/bits"
	"slices"
)

// A Histogram counts colours in a fixed amount of memory. It keeps them apart
// until there are too many, and then merges neighbours into cells, one bit of one
// channel at a time. So a smooth gradient keeps the precision that it needs, and a
// cell still knows the exact mean of its colours.
type Histogram struct {
	cells   []cell
	slots   []uint16 // a hash table of positions in cells, plus one
	limit   int      // on len(cells)
	mask    RGB      // the bits of a colour that choose its cell
	dropped int      // how many bits mask lacks
}

type cell struct {
	key RGB
	mass
}

// NewHistogram returns a Histogram that is fine enough for a palette of up to 256 entries.
func NewHistogram(entries int) *Histogram {
	return &Histogram{slots: make([]uint16, 1<<8), cells: make([]cell, 0, 1<<6+1), limit: 8192 + 32*entries, mask: white}
}

// Add counts a colour weight times.
func (h *Histogram) Add(c RGB, weight int64) {
	key := c & h.mask
	slot := h.find(key)
	if *slot != 0 {
		h.cells[*slot-1].add(c, weight)
		return
	}
	h.cells = append(h.cells, cell{key, massOf(c, weight)})
	*slot = uint16(len(h.cells))
	if 4*len(h.cells) > len(h.slots) && len(h.cells) < h.limit {
		h.slots = make([]uint16, 4*len(h.slots))
		h.cells = slices.Grow(h.cells, min(len(h.slots)/4, h.limit)+1-len(h.cells))
		h.rehash(noneHeavy)
	}
	h.coarsen(h.limit, noneHeavy)
}

const noneHeavy = math.MaxInt64

// thin merges cells until there are at most n, and returns them. Heavy cells stay as they
// are, since that is where entries will crowd. No colour can be added afterwards.
func (h *Histogram) thin(n int) []point {
	h.coarsen(n, 1+3*h.total()/int64(2*n)) // so that they are at most two thirds
	return h.points()
}

func (h *Histogram) coarsen(n int, heavy int64) {
	for len(h.cells) > n {
		h.mask &^= 1 << ([...]channel{blue, red, green}[h.dropped%3] + channel(h.dropped/3))
		h.dropped++
		clear(h.slots)
		h.rehash(heavy)
	}
}

// Sparse reports whether the colours so far are all kept apart, and number at most n.
func (h *Histogram) Sparse(n int) bool { return h.dropped == 0 && len(h.cells) <= n }

// find returns the slot that has the key's cell, or the empty one where it belongs.
func (h *Histogram) find(key RGB) *uint16 {
	last := uint32(len(h.slots) - 1)
	for i := uint32(key) * 0x9e3779b1 >> bits.LeadingZeros32(last); ; i = (i + 1) & last {
		if slot := &h.slots[i]; *slot == 0 || h.cells[*slot-1].key == key {
			return slot
		}
	}
}

// rehash fills the empty slots, and merges the cells that mask no longer tells apart, unless they are heavy.
func (h *Histogram) rehash(heavy int64) {
	old := h.cells
	h.cells = h.cells[:0]
	for _, c := range old {
		if c.weight >= heavy {
			h.cells = append(h.cells, c)
			continue
		}
		c.key &= h.mask
		if slot := h.find(c.key); *slot != 0 {
			h.cells[*slot-1].mass = h.cells[*slot-1].plus(c.mass)
		} else {
			h.cells = append(h.cells, c)
			*slot = uint16(len(h.cells))
		}
	}
}

// A point is a colour and how much it matters.
type point struct {
	color  RGB
	weight int32
}

// weightBits bounds the total weight of points, so that the squares in mass.pull fit in 63 bits.
const weightBits = 22

func (h *Histogram) total() (weight int64) {
	for i := range h.cells {
		weight += h.cells[i].weight
	}
	return weight
}

// points returns the cells, with weights that use the range of weightBits.
func (h *Histogram) points() []point {
	points, spare := make([]point, len(h.cells)), weightBits-bits.Len64(uint64(h.total()))
	for i, c := range h.cells {
		points[i] = point{c.mean(), int32(max(c.weight<<max(spare, 0)>>max(-spare, 0), 1))}
	}
	return points
}
