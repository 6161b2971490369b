package quantize

import (
	"image/color"
	"math"
	"slices"

	"github.com/blit8/blit8"
	"github.com/blit8/blit8/kernels"
)

// An assigner finds the nearest entry to each of some points, by the vector search.
type assigner struct{ rgba, nearest []uint8 }

func newAssigner(points []point) assigner {
	a := assigner{make([]uint8, 4*len(points)), make([]uint8, len(points))}
	for i, p := range points {
		*(*[4]uint8)(a.rgba[4*i:]) = [4]uint8{p.color[0], p.color[1], p.color[2], 0xff}
	}
	return a
}

// assign returns a position in entries for each point. The next call overwrites it.
func (a assigner) assign(entries []RGB) []uint8 {
	colors, p := make([]color.RGBA, len(entries)), make(color.Palette, len(entries))
	for i, c := range entries {
		colors[i] = color.RGBA{c[0], c[1], c[2], 0xff}
		p[i] = &colors[i] // a value would be allocated
	}
	blit8.NewMatcher(p).Match(a.nearest, a.rgba, kernels.Auto)
	return a.nearest
}

func distance(a, b RGB) int64 {
	dr, dg, db := int64(a[0])-int64(b[0]), int64(a[1])-int64(b[1]), int64(a[2])-int64(b[2])
	return dr*dr + dg*dg + db*db
}

// A search improves the entries for some points.
type search struct {
	points  []point
	squares int64 // the error of the points if all were black
	assigner
	pinned int // how many of the entries, the first, may not move
	masses []mass
}

// choose returns the pinned entries, and then up to n more that serve the points best.
// They stand for the given number of pixels.
//
// Cuts give a first answer, and k-means moves it to the nearest optimum. That can leave
// too many entries in one place and too few in another, so some are then moved across.
func choose(points []point, pixels int64, pinned []RGB, n int) []RGB {
	if n == 0 || len(points) == 0 {
		return slices.Clone(pinned)
	}
	s := search{points: points, assigner: newAssigner(points), pinned: len(pinned)}
	for _, p := range points {
		s.squares += int64(p.weight) * distance(p.color, black)
	}
	var groups []group
	if len(pinned) == 0 {
		groups = []group{newGroup(slices.Clone(points), totalMass(points))}
	} else {
		groups = groupsOf(points, s.assign(pinned), pinned, len(pinned))
	}
	best := split(groups, len(pinned)+n)
	s.masses = make([]mass, len(best))
	least := s.settle(best, firstRounds)
	// A small image gets fewer tries, and so does a long palette, where each matters less.
	tries := min(1+int(min(pixels>>7, 1<<20))/len(best), min(4+192/len(best), 12))
	groups = groupsOf(points, s.nearest, best, s.pinned)
	for next := 0; tries > 0 && next < len(attempts); tries-- {
		entries, loss := exchange(groups, attempts[next].charge), least
		if entries != nil {
			loss = s.settle(entries, attempts[next].rounds)
		}
		if least-loss <= least/200 {
			next++
		}
		if loss < least {
			best, least, groups = entries, loss, groupsOf(points, s.nearest, entries, s.pinned)
		}
	}
	s.settle(best, lastRounds)
	return best
}

const (
	firstRounds, lastRounds = 3, 20 // of k-means, before and after the exchanges
	negligible              = 3000  // a round that saves less than this part of the error is the last
)

// attempts are the kinds of exchange, each repeated while it saves over 0.5% of the error.
// The later ones are bolder, and need more rounds of k-means to show their worth.
var attempts = []struct {
	charge int64 // sixteenths of a merger's cost; the neighbours may take up the rest
	rounds int
}{{12, 2}, {16, 2}, {8, 4}, {6, 8}, {16, 2}, {4, 10}, {10, 4}}

// settle runs up to some rounds of k-means, which moves each entry to the mean of the
// points that are nearest to it. It returns the error that remains.
func (s *search) settle(entries []RGB, rounds int) int64 {
	trial, least := slices.Clone(entries), int64(math.MaxInt64)
	means := slices.Clone(entries)
	for range rounds {
		clear(s.masses)
		for i, entry := range s.assign(trial) {
			s.masses[entry] = s.masses[entry].plus(massOf(s.points[i].color, int64(s.points[i].weight)))
		}
		loss, moved := s.squares, false
		for i, m := range s.masses {
			if i >= s.pinned && m.weight > 0 {
				next := overshoot(trial[i], m)
				means[i], trial[i], moved = m.mean(), next, moved || next != trial[i]
			}
			c := massOf(means[i], 1)
			loss += m.weight*distance(means[i], black) - 2*(m.r*c.r+m.g*c.g+m.b*c.b)
		}
		saved := least - loss
		if saved > 0 {
			least = loss
			copy(entries, means)
		}
		if !moved || saved < loss/negligible {
			break
		}
	}
	return least
}

// overshoot returns a colour beyond the mean of m. Entries creep the same way for many
// rounds, often by less than the half step that rounding would undo.
func overshoot(from RGB, m mass) (to RGB) {
	for i, sum := range [...]int64{m.r, m.g, m.b} {
		start := int64(from[i]) * m.weight
		to[i] = uint8(min(max((start+(sum-start)*7/4+m.weight/2)/m.weight, 0), 0xff))
	}
	return to
}
