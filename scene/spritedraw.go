package scene

import (
	"image"
	"math"
	"slices"

	"github.com/blit8/blit8"
)

// This file draws the sprites that cannot go in a batch: soft ones, and those with a matrix.

// stageSize is the part of a soft sprite that is transformed at once, before it is blended.
var stageSize = image.Pt(256, 32)

func (s *Sprite) collectAlone(l *drawList, scroll image.Point) {
	if s.check(); s.Alpha != nil {
		if s.Levels == nil {
			panic("scene: a sprite has an Alpha but no Levels")
		}
		alpha := asIndices(s.Alpha)
		blit8.Check(&alpha, &blit8.Options{Blend: s.Levels.Blend(0)})
	}
	from, to := s.source()
	part := image.Rectangle{from, to}
	if part.Empty() {
		return
	}
	s.checkPoints(from, to)
	at, area := s.Position.Sub(scroll), part.Sub(from)
	if s.Matrix != nil {
		area = transformed(part.Size(), s.Matrix)
	}
	if area = area.Add(at); !area.Overlaps(l.view) {
		return
	}
	f, o, scratch := l.frame, s.Options, 0
	if s.checkApart(f, part); s.Alpha != nil {
		alpha := asIndices(s.Alpha)
		f.checkApart("a sprite's alpha", imageRegion(&alpha, part))
	}
	if s.Packed != nil {
		size := part.Intersect(s.Packed.Bounds()).Size()
		o.Key, scratch = blit8.Key{}, size.X*size.Y
	}
	f.needs.sprite = max(f.needs.sprite, 2*stageSize.X*stageSize.Y+scratch)
	l.addDrawer(s, at, area, o)
}

func asIndices(alpha *image.Alpha) image.Paletted {
	return image.Paletted{Pix: alpha.Pix, Stride: alpha.Stride, Rect: alpha.Rect}
}

// transformed returns a rectangle that holds all that a matrix makes of one at the origin.
func transformed(size image.Point, m *[6]float64) (r image.Rectangle) {
	extent := func(perX, perY, origin float64) (lo, hi int) {
		across, down := perX*float64(size.X), perY*float64(size.Y)
		least, most := origin+min(across, 0)+min(down, 0), origin+max(across, 0)+max(down, 0)
		if math.IsNaN(least) || math.IsNaN(most) {
			return 0, 0
		}
		clamp := func(f float64) int { return int(min(max(f, -maxCoordinate), maxCoordinate)) }
		return clamp(least) - 2, clamp(most) + 2 // so that no rounding here can cut off a pixel
	}
	r.Min.X, r.Max.X = extent(m[0], m[1], m[2])
	r.Min.Y, r.Max.Y = extent(m[3], m[4], m[5])
	return r
}

func (s *Sprite) draw(dst image.Paletted, at image.Point, options *blit8.Options, w *worker) {
	from, to := s.source()
	part, o := image.Rectangle{from, to}, *options
	var src, alpha image.Paletted
	if s.Packed != nil {
		src, o.Key = unpack(s.Packed, part, w.spriteScratch[2*stageSize.X*stageSize.Y:], o)
	} else {
		src = *s.Image
	}
	if s.Matrix == nil {
		blit8.DrawSoft(&dst, at, &src, part, s.Alpha, s.Levels, &o)
		return
	}
	if s.Alpha != nil { // with the same bounds, both are sampled at the same points
		alpha = asIndices(s.Alpha)
		src, alpha = blit8.View(&src, alpha.Rect.Intersect(part)), blit8.View(&alpha, src.Rect.Intersect(part))
		alpha.Rect = alpha.Rect.Sub(from)
	} else {
		src = blit8.View(&src, part)
	}
	// Moving the images, and not the matrix, keeps the scroll out of its rounding.
	dst.Rect, src.Rect, part = dst.Rect.Sub(at), src.Rect.Sub(from), part.Sub(from)
	if s.Alpha == nil {
		blit8.Transform(&dst, *s.Matrix, &src, part, &o)
		return
	}
	plain := blit8.Options{FlipX: o.FlipX, FlipY: o.FlipY, Tier: o.Tier}
	o.FlipX, o.FlipY = false, false
	area, half := transformed(part.Size(), s.Matrix).Intersect(dst.Rect), stageSize.X*stageSize.Y
	for y := area.Min.Y; y < area.Max.Y; y += stageSize.Y {
		for x := area.Min.X; x < area.Max.X; x += stageSize.X {
			r := image.Rectangle{Max: stageSize}.Add(image.Pt(x, y)).Intersect(area)
			indices := image.Paletted{Pix: w.spriteScratch[:half], Stride: r.Dx(), Rect: r}
			cover := image.Paletted{Pix: w.spriteScratch[half:][:r.Dx()*r.Dy()], Stride: r.Dx(), Rect: r}
			clear(cover.Pix)
			blit8.Transform(&indices, *s.Matrix, &src, part, &plain)
			blit8.Transform(&cover, *s.Matrix, &alpha, part, &plain)
			blit8.DrawSoft(&dst, r.Min, &indices, r, &image.Alpha{Pix: cover.Pix, Stride: cover.Stride, Rect: r}, s.Levels, &o)
		}
	}
}

// unpack returns part of a packed sprite as an image in a buffer, and a key for it.
func unpack(p *blit8.Packed, part image.Rectangle, buffer []uint8, o blit8.Options) (image.Paletted, blit8.Key) {
	part, o = part.Intersect(p.Bounds()), blit8.Options{Tier: o.Tier}
	m := image.Paletted{Pix: buffer[:part.Dx()*part.Dy()], Stride: part.Dx(), Rect: part}
	drawOver := func(index uint8) {
		blit8.Fill(&m, part, index, &o)
		blit8.DrawPacked(&m, part.Min, p, part, &o)
	}
	drawOver(0)
	// Any index that it lacks will do. If there seems to be none, 0 was its key.
	var used [256]bool
	for _, index := range m.Pix {
		used[index] = true
	}
	key := uint8(max(slices.Index(used[:], false), 0))
	drawOver(key)
	return m, blit8.KeyOf(key)
}
