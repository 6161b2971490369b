package scene

import (
	"image"
	"slices"

	"github.com/blit8/blit8"
)

// A drawList is what a frame draws, sorted into bands of rows so that each band
// visits only what meets it. Its memory is reused from frame to frame.
type drawList struct {
	view       image.Rectangle
	bandHeight int
	covered    bool // the first entry hides all of the background

	styles []style
	// recent has positions in styles, by a hash of each, so that sprites can share
	// them. A position may be stale, even from an earlier frame.
	recent  [256]int32
	entries []entry     // back to front
	reaches []bandRange // of each entry; kept apart, because sorting reads nothing else
	// byBand holds positions in entries: those of each band in turn, back to
	// front. bandEnds says where each band's positions end.
	byBand   []int32
	bandEnds []int
}

// A style is what entries may have in common: a tile map, or else an image
// or a packed sprite, with its options.
type style struct {
	tiles   *TileMap
	image   *image.Paletted
	packed  *blit8.Packed
	options blit8.Options // without flips
	_       [8]byte       // makes a style one cache line, on 64-bit machines
}

// An entry is an item that meets the view. It has no pointers, so the garbage
// collector never reads it.
type entry struct {
	blit8.Stamp // of a tile map, only At
	style       int32
}

// A bandRange is the first and the last band that an entry meets.
type bandRange struct{ first, last int32 }

// start readies an empty list for a view.
func (l *drawList) start(view image.Rectangle, bandHeight int) {
	l.view, l.bandHeight, l.covered = view, bandHeight, false
	l.bandEnds = resize(l.bandEnds, l.bandOf(view.Max.Y-1)+1)
	clear(l.bandEnds)
}

// reset empties the list, and lets go of everything in the scene.
func (l *drawList) reset() {
	clear(l.styles)
	l.styles, l.entries, l.reaches = l.styles[:0], l.entries[:0], l.reaches[:0]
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

// add appends an entry that may draw on rows [top, bottom). It returns the
// entry's stamp, for the caller to set.
func (l *drawList) add(style int32, top, bottom int) *blit8.Stamp {
	n := len(l.entries)
	l.entries = append(l.entries, entry{})
	e := &l.entries[n]
	first, last := l.bandOf(top), l.bandOf(min(bottom, l.view.Max.Y)-1)
	e.style, l.reaches = style, append(l.reaches, bandRange{int32(first), int32(last)})
	for band := first; band <= last; band++ {
		l.bandEnds[band]++ // only a count, until sortIntoBands
	}
	return &e.Stamp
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

// band returns the positions of the entries that meet a band, back to front.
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
	stamps [64]blit8.Stamp
	styles [64]int32
	isMap  [64]bool // reading this early also brings each style into cache

	animation animationScratch
}

// drawBand draws a band's entries onto dst, in runs that share a style.
func (l *drawList) drawBand(dst *image.Paletted, band, time int, c *chunk) {
	for positions := range slices.Chunk(l.band(band), len(c.stamps)) {
		for i, position := range positions {
			e := &l.entries[position]
			c.stamps[i] = e.Stamp
			c.styles[i], c.isMap[i] = e.style, l.styles[e.style].tiles != nil
		}
		for from, to := 0, 0; from < len(positions); from = to {
			for to++; to < len(positions) && c.styles[to] == c.styles[from]; {
				to++
			}
			if s := &l.styles[c.styles[from]]; c.isMap[from] {
				s.tiles.draw(dst, c.stamps[from].At, &s.options, time, &c.animation) // no other entry has its style
			} else {
				s.drawSprites(dst, c.stamps[from:to])
			}
		}
	}
}
