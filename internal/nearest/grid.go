package nearest

import "image/color"

// gridBits is how many top bits of each channel choose a cell.
const gridBits = 4

// A grid cuts the cube of opaque colours into cells, and lists for each the few
// entries that can be the nearest somewhere within it. Splitting crowded cells
// again costs more than it saves.
type grid struct {
	entries []Entry
	cells   [1 << (3 * gridBits)]struct{ start, end uint32 } // ranges of lists
	lists   []uint8                                          // positions in entries
}

func newGrid(entries []Entry) *grid {
	g := &grid{entries: entries, lists: make([]uint8, 0, 4*len(grid{}.cells))}
	g.divide(cube{size: 1 << 16}, everyPosition[:len(entries)])
	return g
}

const cellShift = 16 - gridBits

func (g *grid) candidates(c color.RGBA64) []uint8 {
	cell := g.cells[cellOf(c.R, c.G, c.B)]
	return g.lists[cell.start:cell.end]
}

func cellOf(r, g, b uint16) int {
	return int(r>>cellShift)<<(2*gridBits) | int(g>>cellShift)<<gridBits | int(b>>cellShift)
}

// A cube is the opaque colours from a corner up to size more in each channel.
type cube struct{ r, g, b, size int }

func (c cube) eighth(n int) cube {
	half := c.size / 2
	return cube{c.r + n&1*half, c.g + n>>1&1*half, c.b + n>>2*half, half}
}

// divide fills the cells within c. Each level of halving prunes the list that
// the next starts from, so only the first few look at the whole palette.
func (g *grid) divide(c cube, candidates []uint8) {
	var kept [256]uint8
	candidates = g.prune(kept[:0], c, candidates)
	if c.size > 1<<cellShift {
		for n := range 8 {
			g.divide(c.eighth(n), candidates)
		}
		return
	}
	cell := &g.cells[cellOf(uint16(c.r), uint16(c.g), uint16(c.b))]
	cell.start, g.lists = uint32(len(g.lists)), append(g.lists, candidates...)
	cell.end = uint32(len(g.lists))
}

// prune drops the candidates that the one nearest to c's centre beats all over c.
// The difference of two squared distances is linear in the query, so it is
// enough to know its value at the centre and how fast it can change.
func (g *grid) prune(kept []uint8, c cube, candidates []uint8) []uint8 {
	if len(candidates) == 1 {
		return append(kept, candidates[0])
	}
	half := c.size / 2
	centre := color.RGBA64{uint16(c.r + half), uint16(c.g + half), uint16(c.b + half), 0xffff}
	rival := &g.entries[closest(g.entries, candidates, centre)].RGBA64
	apart := func(a, b uint16) uint64 { return uint64(max(a, b) - min(a, b)) }
	const rounding = 8 // distance is up to 3 too low, both here and in the search
	least := uint64(distance(rival, centre)) + rounding
	for _, i := range candidates {
		e := &g.entries[i].RGBA64
		swing := (apart(e.R, rival.R) + apart(e.G, rival.G) + apart(e.B, rival.B)) * uint64(half) / 2
		if uint64(distance(e, centre)) <= least+swing {
			kept = append(kept, i)
		}
	}
	return kept
}
