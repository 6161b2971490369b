package tables

import (
	"fmt"
	"image/color"
	"slices"

	"github.com/blit8/blit8"
	"github.com/blit8/blit8/internal/rgb565"
	"github.com/blit8/blit8/kernels"
)

// A Builder makes tables for one palette. It is safe for concurrent use.
//
// Each result is the entry nearest to a mixed colour, by squared distance in
// 8-bit RGB, and the lowest index on a tie. Reserved indices and fully
// transparent entries are never results. Otherwise, when the mixed colour is
// exactly an operand's, that operand stays (the destination first), so that
// duplicate colours do not drift.
//
// Alpha in the palette plays no other part. As operands, indices past the
// palette's end are black.
type Builder struct {
	// Tier picks the kernels for the search. Every tier gives the same tables.
	Tier kernels.Tier

	colors  [256]color.RGBA // not premultiplied, and all made opaque
	usable  [256]bool
	unused  []uint8 // transparent entries, then reserved ones
	matcher *blit8.Matcher
	byField bool // the default palette, with nothing reserved
}

// NewBuilder returns a Builder for p that never gives one of the reserved
// indices, such as a colour key or colours that cycle. It fails if p has more
// than 256 entries, a nil one, or none that can be used.
func NewBuilder(p color.Palette, reserved ...uint8) (*Builder, error) {
	colors, transparent, err := read(p)
	if err != nil {
		return nil, err
	}
	b := &Builder{colors: colors, unused: append(transparent, reserved...), byField: true}
	opaque := make(color.Palette, len(p))
	for i := range p {
		opaque[i], b.usable[i] = colors[i], !slices.Contains(b.unused, uint8(i))
	}
	if !slices.Contains(b.usable[:], true) {
		return nil, fmt.Errorf("tables: the palette has %d colours, and none is neither reserved nor transparent", len(p))
	}
	for i, c := range colors {
		b.byField = b.byField && b.usable[i] && c == rgb565.Default(uint8(i))
	}
	b.matcher = blit8.NewMatcher(opaque, b.unused...)
	return b, nil
}

// read returns a palette's colours made opaque, and its fully transparent indices.
func read(p color.Palette) (colors [256]color.RGBA, transparent []uint8, err error) {
	if len(p) > len(colors) {
		return colors, nil, fmt.Errorf("tables: the palette has %d colours; at most 256 fit in 8 bits", len(p))
	}
	for i := range colors {
		colors[i].A = 0xff
	}
	for i, c := range p {
		if c == nil {
			return colors, nil, fmt.Errorf("tables: palette entry %d is nil", i)
		}
		colors[i] = opaque(c)
		if _, _, _, a := c.RGBA(); a == 0 {
			transparent = append(transparent, uint8(i))
		}
	}
	return colors, transparent, nil
}

func opaque(c color.Color) color.RGBA {
	straight := color.NRGBAModel.Convert(c).(color.NRGBA)
	return color.RGBA{R: straight.R, G: straight.G, B: straight.B, A: 0xff}
}

// Mix returns the table [src][dst] of the caller's own mixing function. The
// colours that mix gets are opaque, and the alpha that it returns is ignored.
func (b *Builder) Mix(mix func(src, dst color.RGBA) color.RGBA) *[256][256]uint8 {
	return b.table(func(mixed *[256]color.RGBA, src color.RGBA) {
		for d, dst := range &b.colors {
			mixed[d] = mix(src, dst)
		}
	})
}

// table builds a blend table from a function that mixes one source with every colour.
func (b *Builder) table(mixRow func(mixed *[256]color.RGBA, src color.RGBA)) *[256][256]uint8 {
	t, mixed := new([256][256]uint8), new([256]color.RGBA)
	for s, src := range &b.colors {
		mixRow(mixed, src)
		b.match(&t[s], mixed, uint8(s), b.usable[s])
	}
	return t
}

// match finds the entries for a row of mixed colours. Where one is just the
// colour of its own index, that index stays; and next to that, src if keepSrc.
func (b *Builder) match(row *[256]uint8, mixed *[256]color.RGBA, src uint8, keepSrc bool) {
	if b.matcher == nil {
		panic("tables: the Builder was not made by NewBuilder")
	}
	var rgba [256 * 4]uint8
	for i, c := range mixed {
		rgba[4*i], rgba[4*i+1], rgba[4*i+2], rgba[4*i+3] = c.R, c.G, c.B, 0xff
	}
	b.matcher.Match(row[:], rgba[:], b.Tier)

	// The search has found the first entry of an exact colour, so only an
	// operand that is a later duplicate needs putting back.
	is := func(i int, c color.RGBA) bool { return [4]uint8(rgba[4*i:]) == [4]uint8{c.R, c.G, c.B, c.A} }
	for d := range row {
		if row[d] != src && keepSrc && is(d, b.colors[src]) {
			row[d] = src
		}
		if row[d] != uint8(d) && b.usable[d] && is(d, b.colors[d]) {
			row[d] = uint8(d)
		}
	}
}

// Transpose returns t with its operands swapped. Boom's TRANMAP and Heretic's
// TINTTAB are stored [dst][src], and blit8 takes [src][dst].
func Transpose(t *[256][256]uint8) *[256][256]uint8 {
	swapped := new([256][256]uint8)
	for a := range t {
		for b, result := range &t[a] {
			swapped[b][a] = result
		}
	}
	return swapped
}
