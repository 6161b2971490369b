package scene

import (
	"image"

	"github.com/blit8/blit8"
)

// A Sprite is an image at a place in a layer. Set its fields freely between
// frames. One with no image draws nothing.
type Sprite struct {
	// Image is what is drawn, unless Packed is set.
	Image *image.Paletted
	// Packed, if not nil, is drawn in place of Image.
	Packed *blit8.Packed
	// Rect is the part of the image to draw. The zero Rect means all of it.
	Rect image.Rectangle
	// Position is where that part's top left corner goes.
	Position image.Point
	// Hidden switches the sprite off, and keeps its place in the order.
	Hidden bool
	// Options holds its key, flips, remap and blend. The Renderer chooses the tier.
	blit8.Options
	// Matrix, if not nil, rotates, scales and shears it, as in [blit8.Transform].
	// It takes a point measured from the part's top left corner to one measured from Position.
	Matrix *[6]float64
	// Alpha, if not nil, gives it soft edges, through Levels, as in [blit8.DrawSoft].
	Alpha  *image.Alpha
	Levels *blit8.Levels
}

// source returns the corners of the part to draw. Unlike a Rectangle, they stay in registers.
func (s *Sprite) source() (from, to image.Point) {
	switch {
	case s.Rect.Min.X|s.Rect.Min.Y|s.Rect.Max.X|s.Rect.Max.Y != 0:
		return s.Rect.Min, s.Rect.Max
	case s.Packed != nil:
		r := s.Packed.Bounds()
		return r.Min, r.Max
	}
	return s.Image.Rect.Min, s.Image.Rect.Max
}

func (s *Sprite) collect(l *drawList, scroll image.Point) {
	if s.Hidden || s.Image == nil && s.Packed == nil {
		return
	}
	if s.Matrix != nil || s.Alpha != nil {
		s.collectAlone(l, scroll)
		return
	}
	recent := &l.recent[s.styleHash()]
	known := *recent >= l.layerStart && int(*recent) < len(l.styles) && l.styles[*recent].suits(s)
	if !known { // a known style has been checked already
		s.check()
	}
	from, to := s.source()
	if from.X >= to.X || from.Y >= to.Y {
		return
	}
	s.checkPoints(from, to)
	at := s.Position.Sub(scroll)
	end := at.Add(to.Sub(from))
	if at.X >= l.view.Max.X || at.Y >= l.view.Max.Y || end.X <= l.view.Min.X || end.Y <= l.view.Min.Y {
		return
	}
	if !known || s.Packed == nil && sliceRegion(s.Image.Pix).near(l.frame.written) {
		s.checkApart(l.frame, image.Rectangle{from, to})
	}
	if !known {
		var added *style
		added, *recent = l.addStyle()
		added.image, added.packed = s.Image, s.Packed
		added.options.Key, added.options.Remap, added.options.Blend, added.options.Tier = s.Key, s.Remap, s.Blend, l.frame.tier
	}
	stamp := l.add(*recent)
	stamp.At, stamp.Rect.Min, stamp.Rect.Max, stamp.FlipX, stamp.FlipY = at, from, to, s.FlipX, s.FlipY
	l.reach(at.Y, end.Y)
}

// collectAlike is a short cut for collect. It takes sprites from a node on, for as long as
// they have the last entry's style and nothing to check, and returns the first node that it leaves.
func (l *drawList) collectAlike(n *node, scroll image.Point) *node {
	first, ok := n.item.(*Sprite)
	if !ok || len(l.styleOf) == 0 {
		return n
	}
	position := l.styleOf[len(l.styleOf)-1]
	st := &l.styles[position]
	if position < l.layerStart || !st.suits(first) || st.image == nil || sliceRegion(st.image.Pix).near(l.frame.written) {
		return n
	}
	view, stamps := l.view.Add(scroll), l.stamps
	for ; len(stamps) < cap(stamps); n = n.next {
		s, ok := n.item.(*Sprite)
		if !ok || !st.suits(s) || s.Matrix != nil || s.Alpha != nil {
			break
		}
		from, to := s.source()
		if excess(s.Position)|excess(from)|excess(to) != 0 {
			break
		}
		// Each difference is negative if the sprite has pixels, and they meet the view.
		x, y, width, height := s.Position.X, s.Position.Y, to.X-from.X, to.Y-from.Y
		if -width&-height&(x-view.Max.X)&(y-view.Max.Y)&(view.Min.X-x-width)&(view.Min.Y-y-height) < 0 && !s.Hidden {
			stamps = stamps[:len(stamps)+1]
			stamp := &stamps[len(stamps)-1]
			stamp.At.X, stamp.At.Y, stamp.Rect.Min, stamp.Rect.Max, stamp.FlipX, stamp.FlipY = x-scroll.X, y-scroll.Y, from, to, s.FlipX, s.FlipY
		}
	}
	for i := len(l.stamps); i < len(stamps); i++ {
		l.styleOf = append(l.styleOf, position)
		l.reach(stamps[i].At.Y, stamps[i].At.Y+stamps[i].Rect.Dy())
	}
	l.stamps = stamps
	return n
}

func (s *Sprite) checkPoints(from, to image.Point) {
	checkPoint("a sprite's position", s.Position)
	checkPoint("a sprite's corner", from)
	checkPoint("a sprite's corner", to)
}

func (s *Sprite) checkApart(f *frame, part image.Rectangle) {
	if s.Packed == nil && sliceRegion(s.Image.Pix).near(f.written) {
		f.checkApart("a sprite's image", imageRegion(s.Image, part))
	}
	if s.Remap != nil {
		f.checkApart("a sprite's remap", remapRegion(s.Remap))
	}
	f.checkBlend("a sprite's blend", s.Blend)
}

func (s *Sprite) check() {
	m := s.Image
	if s.Packed != nil {
		m = nil
	}
	blit8.Check(m, &blit8.Options{Blend: s.Blend})
}

// styleHash mixes the addresses that tell styles apart.
func (s *Sprite) styleHash() uint8 {
	sum := address(s.Image) + address(s.Packed) + 3*address(s.Remap) + 5*address(s.Blend)
	return uint8(uint64(sum) * 0x9e3779b97f4a7c15 >> 56) // Fibonacci hashing
}

// suits reports whether st has the image and the options of s, but for its flips.
func (st *style) suits(s *Sprite) bool {
	return st.image == s.Image && st.packed == s.Packed &&
		st.options.Key == s.Key && st.options.Remap == s.Remap && st.options.Blend == s.Blend
}

// spriteArea returns where a stamp of the style lands, and from which part of
// its image. Both leave out what the image lacks.
func (st *style) spriteArea(s *blit8.Stamp) (area, source image.Rectangle) {
	if st.packed != nil {
		source = s.Rect.Intersect(st.packed.Bounds())
	} else {
		source = s.Rect.Intersect(st.image.Rect)
	}
	if source.Empty() {
		return image.Rectangle{}, image.Rectangle{}
	}
	skipped := source.Min.Sub(s.Rect.Min)
	if s.FlipX {
		skipped.X = s.Rect.Max.X - source.Max.X
	}
	if s.FlipY {
		skipped.Y = s.Rect.Max.Y - source.Max.Y
	}
	return image.Rectangle{Max: source.Size()}.Add(s.At.Add(skipped)), source
}
