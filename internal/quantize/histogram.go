// Package quantize chooses the few colours that best stand for many.
//
// All of its arithmetic is in integers, and nothing depends on the order of a map,
// so a palette is the same on every run, tier and architecture.
package quantize

import "math/bits"

// An RGB is an opaque colour.
type RGB [3]uint8

func (c RGB) packed() uint32 { return uint32(c[0]) | uint32(c[1])<<8 | uint32(c[2])<<16 }

// A mass is the total weight of some colours, and the weighted sum of each channel.
type mass struct{ weight, r, g, b int64 }

func massOf(c RGB, weight int64) mass {
	return mass{weight, weight * int64(c[0]), weight * int64(c[1]), weight * int64(c[2])}
}

func (m mass) plus(o mass) mass  { return mass{m.weight + o.weight, m.r + o.r, m.g + o.g, m.b + o.b} }
func (m mass) minus(o mass) mass { return mass{m.weight - o.weight, m.r - o.r, m.g - o.g, m.b - o.b} }

func (m mass) mean() RGB {
	half := m.weight / 2
	return RGB{uint8((m.r + half) / m.weight), uint8((m.g + half) / m.weight), uint8((m.b + half) / m.weight)}
}

// pull returns how much squared error is saved by standing for m with its own mean, and not with c.
func (m mass) pull(c RGB) int64 {
	if m.weight == 0 {
		return 0
	}
	off := m.minus(massOf(c, m.weight))
	return (off.r*off.r + off.g*off.g + off.b*off.b) / m.weight
}

// A Histogram counts colours in a fixed amount of memory. It keeps them apart
// until there are too many, and then merges neighbours into cells, one bit of one
// channel at a time. So a smooth gradient keeps the precision that it needs, and a
// cell still knows the exact mean of its colours.
type Histogram struct {
	cells   []cell
	slots   []uint16 // a hash table of positions in cells, plus one
	limit   int      // on len(cells)
	mask    uint32   // the bits of a colour that choose its cell
	dropped int      // how many bits mask lacks
}

type cell struct {
	key uint32
	mass
}

// NewHistogram returns a Histogram that is fine enough for a palette of up to 256 entries.
func NewHistogram(entries int) *Histogram {
	return &Histogram{slots: make([]uint16, 1<<10), limit: 8192 + 48*entries, mask: 1<<24 - 1}
}

// Add counts a colour weight times.
func (h *Histogram) Add(c RGB, weight int64) {
	key := c.packed() & h.mask
	slot := h.find(key)
	if *slot != 0 {
		known := &h.cells[*slot-1]
		known.mass = known.plus(massOf(c, weight))
		return
	}
	h.cells = append(h.cells, cell{key, massOf(c, weight)})
	*slot = uint16(len(h.cells))
	if 4*len(h.cells) > len(h.slots) && len(h.cells) < h.limit {
		h.slots = make([]uint16, 4*len(h.slots))
		h.rehash()
	}
	h.coarsen(h.limit)
}

// coarsen merges cells until there are at most n.
func (h *Histogram) coarsen(n int) {
	for len(h.cells) > n {
		h.mask &^= 1 << ([...]int{16, 0, 8}[h.dropped%3] + h.dropped/3) // blue, red, green
		h.dropped++
		clear(h.slots)
		h.rehash()
	}
}

// Sparse reports whether the colours so far are all kept apart, and number at most n.
func (h *Histogram) Sparse(n int) bool { return h.dropped == 0 && len(h.cells) <= n }

// find returns the slot that has the key's cell, or the empty one where it belongs.
func (h *Histogram) find(key uint32) *uint16 {
	last := uint32(len(h.slots) - 1)
	for i := key * 0x9e3779b1 >> bits.LeadingZeros32(last); ; i = (i + 1) & last {
		if slot := &h.slots[i]; *slot == 0 || h.cells[*slot-1].key == key {
			return slot
		}
	}
}

// rehash fills the empty slots, and merges the cells that mask no longer tells apart.
func (h *Histogram) rehash() {
	old := h.cells
	h.cells = h.cells[:0]
	for _, c := range old {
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

// points returns the cells, with weights that use the range of weightBits, and their true total.
func (h *Histogram) points() (points []point, total int64) {
	for i := range h.cells {
		total += h.cells[i].weight
	}
	h.coarsen(int(min(max(total/8, 4096), int64(h.limit)))) // so that a small image takes little time
	spare := weightBits - bits.Len64(uint64(total))
	points = make([]point, len(h.cells))
	for i, c := range h.cells {
		points[i] = point{c.mean(), int32(max(c.weight<<max(spare, 0)>>max(-spare, 0), 1))}
	}
	return points, total
}
