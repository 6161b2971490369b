package quantize

import "slices"

// A group is the points that one entry stands for, and the best way to cut it in two.
type group struct {
	points []point
	mass   mass
	entry  RGB
	pinned bool // the entry may not move

	gain    int64 // the squared error that the cut saves; 0 if there is none
	channel int
	cut     uint8 // the highest value of the channel on the low side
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
func (g *group) widestChannel() (channel int, lowest, highest uint8) {
	var red, green, blue int64
	for _, p := range g.points {
		dr, dg, db := int64(p.color[0])-int64(g.entry[0]), int64(p.color[1])-int64(g.entry[1]), int64(p.color[2])-int64(g.entry[2])
		weight := int64(p.weight)
		red, green, blue = red+weight*dr*dr, green+weight*dg*dg, blue+weight*db*db
	}
	switch max(red, green, blue) {
	case green:
		channel = 1
	case blue:
		channel = 2
	}
	low, high := 0xff, 0
	for i := range g.points {
		value := int(g.points[i].color[channel])
		low, high = min(low, value), max(high, value)
	}
	return channel, uint8(low), uint8(high)
}

// planCut tries the cuts across the widest channel.
func (g *group) planCut() {
	g.gain = 0
	if len(g.points) == 0 || len(g.points) == 1 && !g.pinned {
		return
	}
	channel, lowest, highest := g.widestChannel()
	var slabs [32]mass
	shift := 0
	for int(highest-lowest)>>shift >= len(slabs) {
		shift++
	}
	for i := range g.points {
		p := &g.points[i]
		slab := &slabs[int(p.color[channel]-lowest)>>shift%len(slabs)]
		*slab = slab.plus(massOf(p.color, int64(p.weight)))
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
			g.gain, g.channel, g.low = gain, channel, low
			g.cut = uint8(min(int(lowest)+(i+1)<<shift-1, 0xff))
		}
	}
}

// divide makes the planned cut. It keeps one side in g, and returns the other.
func (g *group) divide() group {
	n, points, channel := 0, g.points, g.channel
	for i, p := range points {
		// Swapping every point is quicker than a branch that cannot be predicted.
		isLow := int(uint32(int32(points[i].color[channel])-int32(g.cut)-1) >> 31)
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
