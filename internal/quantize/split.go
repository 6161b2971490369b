package quantize

import (
	"math/bits"
	"slices"
)

// A group is the points that one entry stands for, and the best way to cut it in two.
type group struct {
	points []point
	mass   mass
	entry  RGB
	pinned bool // the entry may not move

	gain    int64 // the squared error that the cut saves; 0 if there is none
	channel channel
	cut     int64 // the lowest value of the channel on the high side
	low     mass
}

func newGroup(points []point, m mass) group {
	g := group{points: points, mass: m, entry: m.mean()}
	g.planCut()
	return g
}

// groupsOf sorts the points by the entry that each is nearest to. The first entries are pinned.
func groupsOf(points []point, nearest []uint8, entries []RGB, pinned int) []group {
	var ends [256]int
	for _, entry := range nearest {
		ends[entry]++
	}
	for i, start := 0, 0; i < len(entries); i++ {
		ends[i], start = start, start+ends[i]
	}
	sorted := make([]point, len(points))
	for i, entry := range nearest {
		sorted[ends[entry]] = points[i]
		ends[entry]++
	}
	groups, start := make([]group, len(entries)), 0
	for i := range groups {
		own := sorted[start:ends[i]]
		groups[i], start = group{points: own, mass: totalMass(own), entry: entries[i], pinned: i < pinned}, ends[i]
		groups[i].planCut()
	}
	return groups
}

// split keeps making the cut that saves most, until there are n groups, and returns their entries.
func split(groups []group, n int) []RGB {
	groups = slices.Grow(groups, n-len(groups))
	gains := make([]int64, len(groups), n) // apart, so that the search for the best is quick
	for i := range groups {
		gains[i] = groups[i].gain
	}
	for len(groups) < n {
		best, most := 0, int64(0)
		for i, gain := range gains {
			if gain > most {
				best, most = i, gain
			}
		}
		if most == 0 {
			break
		}
		other := groups[best].divide()
		gains[best] = groups[best].gain
		groups, gains = append(groups, other), append(gains, other.gain)
	}
	entries := make([]RGB, len(groups))
	for i := range groups {
		entries[i] = groups[i].entry
	}
	return entries
}

func totalMass(points []point) (m mass) {
	for _, p := range points {
		m = m.plus(massOf(p.color, int64(p.weight)))
	}
	return m
}

// widestChannel returns the channel that has the most error, and its range of values.
func (g *group) widestChannel() (ch channel, lowest, highest int64) {
	var inRed, inGreen, inBlue int64
	r0, g0, b0 := g.entry.at(red), g.entry.at(green), g.entry.at(blue)
	for _, p := range g.points {
		dr, dg, db, weight := p.color.at(red)-r0, p.color.at(green)-g0, p.color.at(blue)-b0, int64(p.weight)
		inRed, inGreen, inBlue = inRed+weight*dr*dr, inGreen+weight*dg*dg, inBlue+weight*db*db
	}
	switch max(inRed, inGreen, inBlue) {
	case inGreen:
		ch = green
	case inBlue:
		ch = blue
	}
	lowest = 0xff
	for _, p := range g.points {
		lowest, highest = min(lowest, p.color.at(ch)), max(highest, p.color.at(ch))
	}
	return ch, lowest, highest
}

// planCut tries the cuts between up to 16 slabs, across the widest channel.
func (g *group) planCut() {
	g.gain = 0
	if len(g.points) == 0 || len(g.points) == 1 && !g.pinned {
		return
	}
	var slabs [16]mass
	ch, lowest, highest := g.widestChannel()
	shift := bits.Len64(uint64(highest-lowest) / uint64(len(slabs)))
	for _, p := range g.points {
		slabs[(p.color.at(ch)-lowest)>>(shift&7)&15].add(p.color, int64(p.weight))
	}
	var low mass
	for i, slab := range slabs[:(highest-lowest)>>shift+1] {
		if slab.weight == 0 {
			continue
		}
		low = low.plus(slab)
		high := g.mass.minus(low)
		var gain int64
		switch {
		case g.pinned: // one side, which may be empty, stays with the entry
			gain = max(low.pull(g.entry), high.pull(g.entry))
		case high.weight > 0:
			gain = low.pull(g.entry) + high.pull(g.entry)
		}
		if gain > g.gain {
			g.gain, g.channel, g.low = gain, ch, low
			g.cut = lowest + int64(i+1)<<shift
		}
	}
}

// divide makes the planned cut. It keeps one side in g, and returns the other.
func (g *group) divide() group {
	n, points, ch, cut := 0, g.points, g.channel, g.cut
	for i, p := range points {
		// Swapping every point is quicker than a branch that cannot be predicted.
		isLow := int(uint64(p.color.at(ch)-cut) >> 63)
		points[i], points[n] = points[n], p
		n += isLow
	}
	kept, given := points[:n], points[n:]
	keptMass, givenMass := g.sides()
	if keptMass != g.low {
		kept, given = given, kept
	}
	if g.points, g.mass = kept, keptMass; !g.pinned {
		g.entry = keptMass.mean()
	}
	g.planCut()
	return newGroup(given, givenMass)
}

// sides returns the side of the planned cut that stays with the entry, and the one that gets a new entry.
func (g *group) sides() (kept, given mass) {
	low, high := g.low, g.mass.minus(g.low)
	if g.pinned && low.pull(g.entry) > high.pull(g.entry) {
		return high, low
	}
	return low, high
}
