package draw

import (
	"image"
	"image/color"

	"github.com/blit8/blit8"
	"github.com/blit8/blit8/kernels"
)

// remap draws one paletted image onto another, searching once for each palette
// entry and not for each pixel.
func remap(dst *image.Paletted, r image.Rectangle, src *image.Paletted, sp image.Point, op Op) bool {
	area, part := clip(r, dst.Rect, src.Rect, sp)
	to, from := indices(dst), indices(src)
	if area.Empty() || !to.crop(area) || !from.crop(part) || to.overlaps(from.pix) ||
		from.pixels() < int64(len(src.Palette)) || !worthAMatcher(area, dst.Palette, false) || !usable(dst.Palette) || !usable(src.Palette) {
		return false
	}
	var opacities opacity
	for i, c := range src.Palette {
		opacities.add(uint8(i), wide(c), op)
	}
	if opacities.translucent {
		return false
	}
	matcher, target := blit8.NewMatcher(dst.Palette), to.paletted()
	if opacities.hidden > 0 {
		// Under a transparent pixel, image/draw finds the destination's own colour
		// again, which may be at an earlier index.
		blit8.Draw(&target, area.Min, &target, area, &blit8.Options{Remap: translate(matcher, dst.Palette)})
	}
	o := blit8.Options{Key: opacities.blit8Key(), Remap: translate(matcher, src.Palette)}
	opacities.eachKeyedBand(&from, func(band *image.Paletted) {
		blit8.Draw(&target, band.Rect.Min.Add(area.Min.Sub(part.Min)), band, band.Rect, &o)
	})
	return true
}

// translate returns the remap from the indices of p to the nearest entries of m's palette.
func translate(m *blit8.Matcher, p color.Palette) *[256]uint8 {
	var colors [256]color.RGBA64
	for i, c := range p {
		colors[i] = wide(c)
	}
	found := new([256]uint8)
	m.Match64(found[:len(p)], colors[:], kernels.Auto)
	return found
}
