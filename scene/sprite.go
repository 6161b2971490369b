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

func (s *Sprite) collect(f *frame, scroll image.Point) {
	if s.Hidden || s.Image == nil && s.Packed == nil {
		return
	}
	recent := &f.recent[s.styleHash()]
	known := int(*recent) < len(f.styles) && f.styles[*recent].suits(s)
	if !known { // a known style has been checked already
		s.check()
	}
	from, to := s.source()
	if from.X >= to.X || from.Y >= to.Y {
		return
	}
	checkPoint("a sprite's position", s.Position)
	checkPoint("a sprite's corner", from)
	checkPoint("a sprite's corner", to)
	at := s.Position.Sub(scroll)
	end := at.Add(to.Sub(from))
	if at.X >= f.view.Max.X || at.Y >= f.view.Max.Y || end.X <= f.view.Min.X || end.Y <= f.view.Min.Y {
		return
	}
	if s.Packed == nil && sliceRegion(s.Image.Pix).near(f.written) {
		f.checkApart("a sprite's image", imageRegion(s.Image, image.Rectangle{from, to}))
	}
	if !known {
		if s.Remap != nil {
			f.checkApart("a sprite's remap", remapRegion(s.Remap))
		}
		var added *style
		added, *recent = f.addStyle()
		added.image, added.packed = s.Image, s.Packed
		added.options.Key, added.options.Remap, added.options.Blend, added.options.Tier = s.Key, s.Remap, s.Blend, f.tier
	}
	stamp := f.add(*recent, at.Y, end.Y)
	stamp.At, stamp.Rect.Min, stamp.Rect.Max, stamp.FlipX, stamp.FlipY = at, from, to, s.FlipX, s.FlipY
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

// drawSprites draws sprites that share a style, in order.
func (st *style) drawSprites(dst *image.Paletted, stamps []blit8.Stamp) {
	if st.packed == nil && len(stamps) > 1 {
		blit8.DrawMany(dst, st.image, stamps, &st.options)
		return
	}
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
