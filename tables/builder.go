package tables

import (
	"encoding/binary"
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
//
// For the default palette with nothing reserved, Alpha, Additive and Shadow mix
// each bit field of the indices instead of searching. That is a little less
// accurate, and draws many times faster. If some of its entries are transparent,
// as in a sprite from draw.Convert, they still do so wherever two opaque colours
// never mix to a transparent entry; a transparent operand may then give one. With
// [DefaultKey] transparent that holds for every Alpha table, but not for Additive
// or Shadow: red plus blue is the key.
type Builder struct {
	// Tier picks the kernels for the search. Every tier gives the same tables.
	Tier kernels.Tier

	colors   [256]color.RGBA // not premultiplied, and all made opaque
	repeated []int           // usable indices whose colour another usable one has too
	unused   []uint8         // transparent entries, then reserved ones
	matcher  *blit8.Matcher
	byField  bool // the default palette's colours, with nothing reserved
}

// NewBuilder returns a Builder for p that never gives one of the reserved
// indices, such as a colour key or colours that cycle. It fails if p has more
// than 256 entries, a nil one, or none that can be used.
func NewBuilder(p color.Palette, reserved ...uint8) (*Builder, error) {
	colors, transparent, err := read(p)
	if err != nil {
		return nil, err
	}
	b := &Builder{colors: colors, unused: append(transparent, reserved...)}
	b.byField = len(p) == 256 && len(reserved) == 0
	opaque, indicesOf := make(color.Palette, len(p)), map[color.RGBA][]int{}
	for i, c := range colors[:len(p)] {
		if opaque[i] = c; !slices.Contains(b.unused, uint8(i)) {
			indicesOf[c] = append(indicesOf[c], i)
		}
		b.byField = b.byField && c == rgb565.Default(uint8(i))
	}
	if len(indicesOf) == 0 {
		return nil, fmt.Errorf("tables: the palette has %d colours, and all are reserved or transparent", len(p))
	}
	for _, indices := range indicesOf {
		if len(indices) > 1 {
			b.repeated = append(b.repeated, indices...)
		}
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
	return b.table(func(mixed *swatches, src color.RGBA) {
		for d, dst := range &b.colors {
			mixed.set(d, mix(src, dst))
		}
	})
}

// swatches holds an opaque colour for each index, as a Matcher reads them.
type swatches [256 * 4]uint8

func (s *swatches) set(i int, c color.RGBA) {
	binary.LittleEndian.PutUint32(s[4*i:], uint32(c.R)|uint32(c.G)<<8|uint32(c.B)<<16|0xff<<24)
}

func (s *swatches) is(i int, c color.RGBA) bool {
	return [4]uint8(s[4*i:]) == [4]uint8{c.R, c.G, c.B, c.A}
}

// table builds a blend table from a function that mixes one source with every colour.
func (b *Builder) table(mixRow func(mixed *swatches, src color.RGBA)) *[256][256]uint8 {
	t, mixed := new([256][256]uint8), new(swatches)
	for s, src := range &b.colors {
		mixRow(mixed, src)
		b.match(&t[s], mixed, s)
	}
	return t
}

// noSource is the argument of match for a remap, which has one operand.
const noSource = -1

// match sets row[d] to the entry nearest to mixed colour d, which is the mix of src and d.
func (b *Builder) match(row *[256]uint8, mixed *swatches, src int) {
	if b.matcher == nil {
		panic("tables: the Builder was not made by NewBuilder")
	}
	b.matcher.Match(row[:], mixed[:], b.Tier)

	// An operand whose own colour is wanted must stay. The search sees to that
	// unless the colour is repeated, when it gives the lowest index.
	if slices.Contains(b.repeated, src) {
		for d := range row {
			if mixed.is(d, b.colors[src]) {
				row[d] = uint8(src)
			}
		}
	}
	for _, d := range b.repeated {
		if mixed.is(d, b.colors[d]) {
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
