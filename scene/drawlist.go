package scene

import (
	"image"
	"slices"

	"github.com/blit8/blit8"
)

// A drawList is what a frame draws, sorted into bands of rows so that each band
// visits only what meets it. Its memory is reused from frame to frame.
type drawList struct {
	frame      *frame
	view       image.Rectangle
	bandHeight int
	covered    bool // the first entry hides all that was there before

	styles []style
	// Sprites share styles, but only with their own layer's, which start at layerStart.
	// recent has positions in styles, by a hash of each. A position may be stale, even
	// from an earlier frame.
	layerStart int32
	recent     [256]int32

	// An entry is an item that meets the view. These have one element each, back to front.
	stamps  []blit8.Stamp
	styleOf []int32
	reaches []bandRange // only if there are several bands

	// byBand holds the positions of entries: those of each band in turn, back to
	// front. bandEnds says where each band's positions end.
	byBand   []int32
	bandEnds []int
}

// A style is what entries may have in common: an image or a packed sprite, or
// else a drawer, with its options. On 64-bit machines it is one cache line.
type style struct {
	drawer  drawer
	image   *image.Paletted
	packed  *blit8.Packed
	options blit8.Options // without flips, unless it has a drawer
}

// A drawer is an entry that cannot be drawn in a batch. Its stamp's At is its
// origin, and Rect is the area that it may draw on.
type drawer interface {
	draw(dst image.Paletted, at image.Point, o *blit8.Options, w *worker)
}

// A bandRange is the first and the last band that an entry meets.
type bandRange struct{ first, last int32 }

// start readies an empty list for a view.
func (l *drawList) start(f *frame, view image.Rectangle, bandHeight int) {
	l.frame, l.view, l.bandHeight, l.covered = f, view, bandHeight, false
	l.bandEnds = resize(l.bandEnds, l.bandOf(view.Max.Y-1)+1)
	clear(l.bandEnds)
}

// reset empties the list, and lets go of everything in the scene.
func (l *drawList) reset() {
	clear(l.styles)
	l.styles, l.layerStart = l.styles[:0], 0
	l.stamps, l.styleOf, l.reaches = l.stamps[:0], l.styleOf[:0], l.reaches[:0]
}

// cover drops what is in the list, because the next entry hides it all.
func (l *drawList) cover() {
	l.reset()
	clear(l.bandEnds)
	l.covered = true
}

// resize returns n elements of any value. When it must allocate it leaves room
// to spare, because n changes a little as sprites move between bands.
func resize[T any](s []T, n int) []T {
	if n > cap(s) {
		s = slices.Grow(s[:0], 2*n)
	}
	return s[:n]
}

// A pool lends values for the length of a frame. They do not move.
type pool[T any] struct {
	values []*T
	lent   int
}

// next returns a value, as an earlier frame may have left it.
func (p *pool[T]) next() *T {
	if p.lent++; p.lent > len(p.values) {
		p.values = append(p.values, new(T))
	}
	return p.values[p.lent-1]
}

// reclaim ends the frame, and returns the values that it used.
func (p *pool[T]) reclaim() (used []*T) {
	used, p.lent = p.values[:p.lent], 0
	return used
}

func (l *drawList) bandOf(y int) int {
	if y -= l.view.Min.Y; y >= l.bandHeight {
		return y / l.bandHeight
	}
	return 0 // also for rows above the view
}

// addStyle appends a zero style, for the caller to set, and also returns its position.
func (l *drawList) addStyle() (*style, int32) {
	n := len(l.styles)
	l.styles = append(l.styles, style{})
	return &l.styles[n], int32(n)
}

// add appends an entry, and returns its stamp for the caller to set. The caller must then call reach.
func (l *drawList) add(style int32) *blit8.Stamp {
	l.stamps, l.styleOf = append(l.stamps, blit8.Stamp{}), append(l.styleOf, style)
	return &l.stamps[len(l.stamps)-1]
}

// reach records that the last entry may draw on rows [top, bottom).
func (l *drawList) reach(top, bottom int) {
	if len(l.bandEnds) > 1 {
		l.reachBands(top, bottom)
	}
}

func (l *drawList) reachBands(top, bottom int) {
	first, last := l.bandOf(top), l.bandOf(min(bottom, l.view.Max.Y)-1)
	l.reaches = append(l.reaches, bandRange{int32(first), int32(last)})
	for band := first; band <= last; band++ {
		l.bandEnds[band]++ // only a count, until sortIntoBands
	}
}

// addDrawer appends an entry with a style of its own. The area must meet the view.
func (l *drawList) addDrawer(d drawer, at image.Point, area image.Rectangle, o blit8.Options) {
	s, position := l.addStyle()
	s.drawer, s.options = d, o
	s.options.Tier = l.frame.tier
	*l.add(position) = blit8.Stamp{At: at, Rect: area}
	l.reach(area.Min.Y, area.Max.Y)
}

// sortIntoBands is a counting sort, which keeps the order within each band.
func (l *drawList) sortIntoBands() {
	next, total := l.bandEnds, 0
	for band, count := range next {
		next[band], total = total, total+count
	}
	l.byBand = resize(l.byBand, total)
	for i, reach := range l.reaches {
		for band := reach.first; band <= reach.last; band++ {
			l.byBand[next[band]] = int32(i)
			next[band]++
		}
	}
}

// bandRect returns the part of the view that a band covers.
func (l *drawList) bandRect(band int) image.Rectangle {
	r := l.view
	r.Min.Y += band * l.bandHeight
	r.Max.Y = min(r.Min.Y+l.bandHeight, r.Max.Y)
	return r
}

// band returns the positions of the entries that meet one of several bands, back to front.
func (l *drawList) band(band int) []int32 {
	if band == 0 {
		return l.byBand[:l.bandEnds[0]]
	}
	return l.byBand[l.bandEnds[band-1]:l.bandEnds[band]]
}

// A chunk is some consecutive entries of a band, copied side by side. A loop that
// only copies waits for many cache misses at once, where drawing would wait for
// each in turn.
type chunk struct {
	stamps  [64]blit8.Stamp
	styleOf [64]int32
	batches [64]bool // only written, to bring each style into cache
}

// drawBand draws onto dst, which must lie within the rows of one band.
func (l *drawList) drawBand(dst *image.Paletted, c *chunk, w *worker) {
	if len(l.bandEnds) == 1 {
		l.drawEntries(dst, l.stamps, l.styleOf, w)
		return
	}
	for positions := range slices.Chunk(l.band(l.bandOf(dst.Rect.Min.Y)), len(c.stamps)) {
		for i, position := range positions {
			c.stamps[i], c.styleOf[i] = l.stamps[position], l.styleOf[position]
			c.batches[i] = l.styles[c.styleOf[i]].drawer == nil
		}
		l.drawEntries(dst, c.stamps[:len(positions)], c.styleOf[:], w)
	}
}

// drawEntries draws in runs that share a style.
func (l *drawList) drawEntries(dst *image.Paletted, stamps []blit8.Stamp, styleOf []int32, w *worker) {
	for from, to := 0, 0; from < len(stamps); from = to {
		for to++; to < len(stamps) && styleOf[to] == styleOf[from]; {
			to++
		}
		l.styles[styleOf[from]].draw(dst, stamps[from:to], w)
	}
}

// draw draws entries that share a style, in order.
func (st *style) draw(dst *image.Paletted, stamps []blit8.Stamp, w *worker) {
	switch {
	case st.drawer != nil:
		if stamps[0].Rect.Overlaps(dst.Rect) {
			st.drawer.draw(*dst, stamps[0].At, &st.options, w)
		}
	case st.packed == nil && len(stamps) > 1:
		blit8.DrawMany(dst, st.image, stamps, &st.options)
	default:
		o := st.options
		for i := range stamps {
			s := &stamps[i]
			if o.FlipX, o.FlipY = s.FlipX, s.FlipY; st.packed != nil {
				blit8.DrawPacked(dst, s.At, st.packed, s.Rect, &o)
			} else {
				blit8.Draw(dst, s.At, st.image, s.Rect, &o)
			}
		}
	}
}
