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

func (s *Sprite) source() image.Rectangle {
	switch {
	case s.Rect != image.Rectangle{}:
		return s.Rect
	case s.Packed != nil:
		return s.Packed.Bounds()
	}
	return s.Image.Rect
}

func (s *Sprite) bounds() image.Rectangle {
	if s.Hidden || s.Image == nil && s.Packed == nil {
		return image.Rectangle{}
	}
	s.draw(&nowhere, &never)
	r := s.source()
	if r.Empty() {
		return image.Rectangle{}
	}
	checkPoint("a sprite's position", s.Position)
	checkPoint("a sprite's corner", r.Min)
	checkPoint("a sprite's corner", r.Max)
	return r.Sub(r.Min).Add(s.Position)
}

// Drawing nowhere has blit8 check a sprite's image and options.
var (
	nowhere image.Paletted
	never   frame
)

func (s *Sprite) draw(dst *image.Paletted, f *frame) {
	o := s.Options
	o.Tier = f.tier
	if s.Packed != nil {
		blit8.DrawPacked(dst, s.Position, s.Packed, s.source(), &o)
	} else {
		blit8.Draw(dst, s.Position, s.Image, s.source(), &o)
	}
}
