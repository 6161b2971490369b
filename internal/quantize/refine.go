package quantize

import (
	"encoding/binary"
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
		binary.LittleEndian.PutUint32(a.rgba[4*i:], uint32(p.color)|0xff<<24)
	}
	return a
}

// assign returns a position in entries for each point. The next call overwrites it.
func (a assigner) assign(entries []RGB) []uint8 {
	colors, p := make([]color.RGBA, len(entries)), make(color.Palette, len(entries))
	for i, c := range entries {
		r, g, b := c.Channels()
		colors[i] = color.RGBA{r, g, b, 0xff}
		p[i] = &colors[i] // a value would be allocated
	}
	blit8.NewMatcher(p).Match(a.nearest, a.rgba, kernels.Auto)
	return a.nearest
}

// A search improves the entries for some points.
type search struct {
	points  []point
	squares int64 // the error of the points if all were black
	assigner
	pinned int // how many of the entries, the first, may not move
}

func newSearch(points []point, pinned int) *search {
	s := &search{points: points, assigner: newAssigner(points), pinned: pinned}
	for _, p := range points {
		s.squares += int64(p.weight) * distance(p.color, black)
	}
	return s
}

// choose returns the pinned entries, and then up to n more that serve the colours best.
//
// Cuts give a first answer, and k-means moves it to the nearest optimum. That can leave
// too many entries in one place and too few in another, so some are then moved across.
// All that is done with rough cells, and only the last rounds of k-means with fine ones.
func (h *Histogram) choose(pinned []RGB, n int) []RGB {
	if n == 0 || len(h.cells) == 0 {
		return slices.Clone(pinned)
	}
	size, pixels := len(pinned)+n, h.total()
	fineLimit, lastRounds := int(min(max(pixels/32, 3072), int64(h.limit))), 5 // so that a small image takes little time
	if h.dropped > 0 {                                                         // the art is rich in colours, and repays more care
		fineLimit, lastRounds = h.limit, 8
	}
	fine := h.thin(fineLimit)
	rough := fine
	if limit := 1280 + 6*size; len(fine) > limit {
		rough = h.thin(limit)
	}
	s := newSearch(rough, len(pinned))
	var groups []group
	if len(pinned) == 0 {
		groups = []group{newGroup(slices.Clone(rough), totalMass(rough))}
	} else {
		groups = groupsOf(rough, s.assign(pinned), pinned, len(pinned))
	}
	// A small, plain image gets fewer tries, and so does a long palette, where each matters less.
	work := int(min(pixels/1024, 1<<16)) + len(fine)/40
	entries := s.improve(split(groups, size), min(1+work/size, 2+256/size, 12))
	if len(rough) < len(fine) {
		s = newSearch(fine, len(pinned))
	}
	s.settle(entries, lastRounds)
	return entries
}

// improve tries some exchanges, and keeps those that lower the error.
func (s *search) improve(best []RGB, tries int) []RGB {
	least := s.settle(best, firstRounds)
	var groups []group // nil if best has changed
	for next := 0; tries > 0 && next < len(attempts); tries-- {
		if groups == nil {
			groups = groupsOf(s.points, s.nearest, best, s.pinned)
		}
		entries, loss := exchange(groups, attempts[next].charge), least
		if entries != nil {
			loss = s.settle(entries, attempts[next].rounds)
		}
		if least-loss <= least/200 {
			next++
		}
		if loss < least {
			best, least, groups = entries, loss, nil
		}
	}
	return best
}

const (
	firstRounds = 2    // of k-means, before the exchanges
	negligible  = 1500 // a round that saves less than this part of the error is the last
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
	var all [256]mass
	for range rounds {
		masses := all[:len(entries)]
		clear(masses)
		for i, entry := range s.assign(trial) {
			all[entry].add(s.points[i].color, int64(s.points[i].weight))
		}
		loss, moved := s.squares, false
		for i, m := range masses {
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
func overshoot(from RGB, m mass) RGB {
	one := func(ch channel, sum int64) uint8 {
		start := from.at(ch) * m.weight
		return uint8(min(max((start+(sum-start)*7/4+m.weight/2)/m.weight, 0), 0xff))
	}
	return Of(one(red, m.r), one(green, m.g), one(blue, m.b))
}
