package blit8

import "image/color"

// gridBits is how many top bits of each channel choose a cell.
const gridBits = 4

// A grid cuts the cube of opaque colours into cells, and lists for each the few
// entries that can be the nearest somewhere within it.
type grid struct {
	entries []candidate
	cells   [1 << (3 * gridBits)]struct{ start, end uint32 } // ranges of lists
	lists   []uint8                                          // positions in entries
}

func newGrid(entries []candidate) *grid {
	g := &grid{entries: entries, lists: make([]uint8, 0, 4*len(grid{}.cells))}
	all := make([]uint8, len(entries))
	for i := range all {
		all[i] = uint8(i)
	}
	g.divide(cube{size: 1 << 16}, all)
	return g
}

func (g *grid) nearest(c color.RGBA64) uint8 {
	cell := g.cells[cellOf(c.R, c.G, c.B)]
	best := ^uint64(0)
	for _, i := range g.lists[cell.start:cell.end] {
		best = min(best, g.entries[i].rank(c))
	}
	return uint8(best)
}

func cellOf(r, g, b uint16) int {
	const drop = 16 - gridBits
	return int(r>>drop)<<(2*gridBits) | int(g>>drop)<<gridBits | int(b>>drop)
}

// A cube is the opaque colours from a corner up to size more in each channel.
type cube struct{ r, g, b, size int }

// divide fills the cells within c. Each level of halving prunes the list that
// the next starts from, so only the first few look at the whole palette.
func (g *grid) divide(c cube, candidates []uint8) {
	var kept [256]uint8
	candidates = g.prune(kept[:0], c, candidates)
	if c.size == 1<<(16-gridBits) {
		cell := &g.cells[cellOf(uint16(c.r), uint16(c.g), uint16(c.b))]
		cell.start, g.lists = uint32(len(g.lists)), append(g.lists, candidates...)
		cell.end = uint32(len(g.lists))
		return
	}
	half := c.size / 2
	for octant := range 8 {
		g.divide(cube{c.r + octant&1*half, c.g + octant>>1&1*half, c.b + octant>>2*half, half}, candidates)
	}
}

// prune drops the candidates that the one nearest to c's centre beats all over c.
// The difference of two squared distances is linear in the query, so it is
// enough to know its value at the centre and how fast it can change.
func (g *grid) prune(kept []uint8, c cube, candidates []uint8) []uint8 {
	half := c.size / 2
	centre := color.RGBA64{uint16(c.r + half), uint16(c.g + half), uint16(c.b + half), 0xffff}
	var distances [256]uint32
	best := ^uint64(0)
	for n, i := range candidates {
		distances[n] = uint32(g.entries[i].rank(centre) >> 8)
		best = min(best, uint64(distances[n])<<8|uint64(i))
	}
	rival := &g.entries[uint8(best)]
	apart := func(a, b uint16) uint64 { return uint64(max(a, b) - min(a, b)) }
	const rounding = 8 // rank is up to 3 too low, both here and in the search
	for n, i := range candidates {
		e := &g.entries[i]
		swing := (apart(e.R, rival.R) + apart(e.G, rival.G) + apart(e.B, rival.B)) * uint64(half) / 2
		if uint64(distances[n]) <= best>>8+swing+rounding {
			kept = append(kept, i)
		}
	}
	return kept
}
