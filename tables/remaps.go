package tables

import (
	"fmt"
	"image/color"
)

// Recolor returns the remap of the caller's own function. The colours that
// change gets are opaque, and the alpha that it returns is ignored.
func (b *Builder) Recolor(change func(color.RGBA) color.RGBA) *[256]uint8 {
	return b.remap(func(i int) color.RGBA { return change(b.colors[i]) })
}

func (b *Builder) remap(want func(index int) color.RGBA) *[256]uint8 {
	remap, wanted := new([256]uint8), new(swatches)
	for i := range remap {
		wanted.set(i, want(i))
	}
	b.match(remap, wanted, noSource)
	return remap
}

// Gray returns the remap to greys of the same luma, as ITU-R BT.601 weighs it.
// In a palette that lacks greys, as [DefaultPalette] does, the result is tinted.
func (b *Builder) Gray() *[256]uint8 {
	return b.Recolor(func(c color.RGBA) color.RGBA {
		y := uint8((299*int(c.R) + 587*int(c.G) + 114*int(c.B) + 500) / 1000)
		return color.RGBA{R: y, G: y, B: y}
	})
}

// Ramp returns remaps that fade evenly from the palette's own colours, in the
// first, to the target, in the last. A ramp to black is a set of light levels.
// In a coarse palette, such as [DefaultPalette], hues shift on the way.
// It panics unless there are 2 to 256 levels.
func (b *Builder) Ramp(target color.Color, levels int) [][256]uint8 {
	if levels < 2 || levels > 256 {
		panic(fmt.Sprintf("tables: a ramp has 2 to 256 levels, not %d", levels))
	}
	ramp, to := make([][256]uint8, levels), opaque(target)
	for level := range ramp {
		mean := weightedMean(level, levels-1)
		fade := func(to, from uint8) uint8 { return uint8(mean(int(to), int(from), 255)) }
		ramp[level] = *b.Recolor(func(c color.RGBA) color.RGBA {
			return color.RGBA{R: fade(to.R, c.R), G: fade(to.G, c.G), B: fade(to.B, c.B)}
		})
	}
	return ramp
}

// From returns the remap from the indices of another palette to the Builder's.
//
// Fully transparent entries of other become the Builder's first transparent
// entry or, failing that, its first reserved index. It is an error if there is
// neither, or if other has more than 256 entries or a nil one.
func (b *Builder) From(other color.Palette) (*[256]uint8, error) {
	colors, transparent, err := read(other)
	if err != nil {
		return nil, err
	}
	remap := b.remap(func(i int) color.RGBA { return colors[i] })
	for _, i := range transparent {
		if len(b.unused) == 0 {
			return nil, fmt.Errorf("tables: entry %d is transparent, and the Builder has no transparent or reserved index for it", i)
		}
		remap[i] = b.unused[0]
	}
	return remap, nil
}
