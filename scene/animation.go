package scene

import (
	"fmt"
	"image"
	"slices"
)

// An animation shows some tiles in turn, wherever a map has one.
type animation struct {
	number int
	frames []int
	ticks  int // for how long each shows
}

// Animate makes every tile with a number show the given ones in turn, each for
// some ticks of [Scene.Time]. With no frames, the tile shows itself again.
func (m *TileMap) Animate(number, ticks int, frames ...int) {
	if m.grid == nil {
		checkRange("tile", number, 0)
	}
	checkRange("tile", number, m.tileCount)
	if ticks < 1 {
		panic(fmt.Sprintf("scene: a frame must last at least 1 tick, not %d", ticks))
	}
	for _, n := range frames {
		checkRange("tile", n, m.tileCount)
	}
	if m.animationOf == nil {
		m.animationOf = make([]uint32, m.numberMask()+1)
	}
	position := &m.animationOf[number+1]
	switch {
	case len(frames) > 0 && *position == 0:
		m.animations = append(m.animations, animation{number, slices.Clone(frames), ticks})
		*position = uint32(len(m.animations))
	case len(frames) > 0:
		m.animations[*position-1] = animation{number, slices.Clone(frames), ticks}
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

// animated returns a rectangle of the map's places, which may wrap, as they show at a time.
func (m *TileMap) animated(first, size image.Point, time int, s *animationScratch) []place {
	s.changes, s.places = resize(s.changes, 1+len(m.animations)), resize(s.places, size.X*size.Y)
	s.changes[0] = 0
	for i, a := range m.animations {
		step, _ := floorDiv(time, a.ticks)
		_, frame := floorDiv(step, len(a.frames))
		s.changes[i+1] = place(a.frames[frame] - a.number)
	}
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
