package scene

import (
	"fmt"
	"image"
	"math"
	"slices"
)

// A Frame is one step of an animation: a tile, and for how many ticks of [Scene.Time] it shows.
type Frame struct{ Number, Ticks int }

// An animation shows some tiles in turn, wherever a map has one.
type animation struct {
	number int
	frames []int
	ends   []int // the tick at which each is over
}

// Animate is [TileMap.AnimateFrames] for frames that all last the same ticks.
func (m *TileMap) Animate(number, ticks int, frames ...int) {
	checkTicks(ticks, 0)
	timed := make([]Frame, len(frames))
	for i, n := range frames {
		timed[i] = Frame{n, ticks}
	}
	m.AnimateFrames(number, timed...)
}

func checkTicks(ticks, before int) {
	if ticks < 1 || ticks > math.MaxInt-before {
		panic(fmt.Sprintf("scene: a frame must last at least 1 tick, and an animation at most %d; this frame has %d", math.MaxInt, ticks))
	}
}

// AnimateFrames makes every tile with a number show the given ones in turn. With
// no frames, the tile shows itself again.
func (m *TileMap) AnimateFrames(number int, frames ...Frame) {
	if m.grid == nil {
		checkRange("tile", number, 0)
	}
	checkRange("tile", number, m.tileCount)
	a, length := animation{number: number}, 0
	for _, f := range frames {
		checkRange("tile", f.Number, m.tileCount)
		checkTicks(f.Ticks, length)
		length += f.Ticks
		a.frames, a.ends = append(a.frames, f.Number), append(a.ends, length)
	}
	if m.animationOf == nil {
		m.animationOf = make([]uint32, m.numberMask()+1)
	}
	position := &m.animationOf[number+1]
	switch {
	case len(frames) > 0 && *position == 0:
		m.animations = append(m.animations, a)
		*position = uint32(len(m.animations))
	case len(frames) > 0:
		m.animations[*position-1] = a
	case *position != 0: // the last one takes its position
		last := m.animations[len(m.animations)-1]
		m.animations[*position-1], m.animationOf[last.number+1] = last, *position
		m.animations, *position = m.animations[:len(m.animations)-1], 0
	}
}

// animationScratch is one worker's memory for animated maps.
type animationScratch struct {
	places  []place
	changes []place // what to add to a place, by animationOf
}

// changesAt returns what a time adds to a map's places, by animationOf.
func (s *animationScratch) changesAt(m *TileMap, time int) []place {
	s.changes = resize(s.changes, 1+len(m.animations))
	s.changes[0] = 0
	for i := range m.animations {
		a := &m.animations[i]
		_, tick := floorDiv(time, a.ends[len(a.ends)-1])
		frame, _ := slices.BinarySearch(a.ends, tick+1)
		s.changes[i+1] = place(a.frames[frame] - a.number)
	}
	return s.changes
}

// animated returns a rectangle of the map's places, which may wrap, as they show at a time.
func (m *TileMap) animated(first, size image.Point, time int, s *animationScratch) []place {
	s.changesAt(m, time)
	s.places = resize(s.places, size.X*size.Y)
	animate := func(to, from []place) int {
		from, animationOf, changes, number := from[:min(len(from), len(to))], m.animationOf, s.changes, m.numberMask()
		for i, p := range from {
			to[i] = p + changes[animationOf[p&number]]
		}
		return len(from)
	}
	for y := range size.Y {
		to, row := s.places[y*size.X:][:size.X], m.places[(first.Y+y)%m.size.Y*m.size.X:][:m.size.X]
		animate(to[animate(to, row[first.X:]):], row)
	}
	return s.places
}
