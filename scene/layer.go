package scene

import (
	"image"

	"github.com/blit8/blit8"
)

// A Layer is items that scroll, and are switched on and off, together.
//
// RowScroll and Affine have an element for each row of the frame. They repeat:
// row y takes element y modulo the length, so one element serves every row.
type Layer struct {
	// Hidden switches the layer off.
	Hidden bool
	// Scroll is the point of the layer that is drawn at (0, 0). Scrolling
	// layers at different rates gives parallax.
	Scroll image.Point
	// RowScroll moves each row of the frame that many pixels further to the left.
	RowScroll []int
	// Affine rotates, scales and shears the layer. With m as its row's matrix, the
	// pixel of the frame whose centre is (x, y) shows the point
	//
	//	Scroll + (m[0]×x + m[1]×y + m[2], m[3]×x + m[4]×y + m[5])
	//
	// RowScroll is added to x first. A row whose matrix is all zero shows nothing.
	Affine [][6]float64
	// Remap, if not nil, changes every index that the layer draws: after the
	// item's own key and remap, and before its blend.
	Remap *[256]uint8

	scene   *Scene
	heights []node // for each, the head of a circular list of its items
}

// Heights returns the number of heights.
func (l *Layer) Heights() int { return len(l.heights) }

// collect adds what the layer shows to a frame.
func (l *Layer) collect(f *frame) {
	checkPoint("a layer's scroll", l.Scroll)
	switch {
	case len(l.Affine) > 0:
		f.affineLayers.next().collect(f, l)
	case len(l.RowScroll) > 0:
		f.scrolledLayers.next().collect(f, l)
	default:
		l.collectItems(&f.drawList)
	}
}

// collectItems adds the items that meet a list's view, back to front.
func (l *Layer) collectItems(list *drawList) {
	list.layerStart = int32(len(list.styles))
	for h := range l.heights {
		for head, n := &l.heights[h], l.heights[h].next; n != head; n = list.collectAlike(n.next, l.Scroll) {
			n.item.collect(list, l.Scroll)
		}
	}
	if l.Remap != nil {
		list.frame.checkApart("a layer's remap", remapRegion(l.Remap))
		for i := range list.styles[list.layerStart:] {
			list.styles[int(list.layerStart)+i].addRemap(l.Remap, list.frame)
		}
	}
}

// addRemap makes a style apply a further remap after its own.
func (s *style) addRemap(last *[256]uint8, f *frame) {
	o := &s.options
	if key, keyed := o.Key.Index(); keyed && o.Key == o.Key.AfterRemap() && s.packed == nil {
		// The key is compared with what comes out, so it needs a result of its own.
		original := last
		last = f.remaps.next()
		*last = *original
		last[key] = unusedResult(last, key)
		o.Key = blit8.KeyOf(last[key]).AfterRemap()
	}
	if m, ok := s.drawer.(*shownMap); ok {
		m.composed = m.composed[:0]
		for _, own := range m.tileRemaps {
			if own != nil {
				own = f.compose(own, last)
			}
			m.composed = append(m.composed, own)
		}
		m.tileRemaps = m.composed
	}
	o.Remap = f.compose(o.Remap, last)
}

// unusedResult returns an index that no entry of a remap gives, leaving one entry aside.
func unusedResult(remap *[256]uint8, aside uint8) (index uint8) {
	var used [256]bool
	for i, result := range remap {
		used[result] = used[result] || i != int(aside)
	}
	for used[index] {
		index++
	}
	return index
}

// compose returns one remap that does the work of two. The first may be nil.
func (f *frame) compose(first, last *[256]uint8) *[256]uint8 {
	if first == nil {
		return last
	}
	both := f.remaps.next()
	blit8.DrawSpan(both[:], first[:], &blit8.Options{Remap: last, Tier: f.tier})
	return both
}

// repeated returns the element for a row, of a slice that repeats.
func repeated[T any](rows []T, y int) *T {
	if uint(y) >= uint(len(rows)) {
		_, y = floorDiv(y, len(rows))
	}
	return &rows[y]
}
