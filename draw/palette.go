package draw

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"image/color"
	"iter"
	"slices"

	"github.com/blit8/blit8"
	"github.com/blit8/blit8/internal/quantize"
)

// Adaptive is a [Quantizer] that appends up to cap(p)-len(p) colours that suit the
// image, as [MakePalette] chooses them, and stops at 256 entries. Those already in p
// are fixed. If the image has transparent pixels and p has no entry for them, the last
// colour is transparent, so that a GIF keeps them.
var Adaptive Quantizer = adaptive{}

type adaptive struct{}

func (adaptive) Quantize(p color.Palette, m image.Image) color.Palette {
	room := min(cap(p), 256) - len(p)
	if room <= 0 {
		return p
	}
	s := newSurvey(len(p)+room, nil)
	s.add(m)
	// With one entry in all, a colour shows more than transparency does.
	keyed := s.transparent && !slices.ContainsFunc(p, isTransparent) && len(p)+room > 1
	if keyed {
		room--
	}
	opaque := slices.DeleteFunc(slices.Clone(p), func(c color.Color) bool { return c == nil || wide(c).A != 0xffff })
	if p = append(p, s.colors(opaque, room, 0)...); keyed || len(p) == 0 { // an encoder needs an entry
		p = append(p, color.RGBA{})
	}
	return p
}

// PaletteOptions says how to [MakePalette]. A nil or zero value is 256 entries, all for the art.
type PaletteOptions struct {
	// Colors is the most entries that the palette may have, with the key and the
	// fixed ones: 1 to 256, or 0 for 256.
	Colors int
	// Key is the index to keep for transparent pixels. Without one, and without a
	// transparent entry in Fixed, a key follows the chosen colours if any pixel needs it.
	Key blit8.Key
	// Fixed[i], unless nil, is entry i. The art uses these too, and the other entries
	// are chosen around them.
	Fixed color.Palette
	// Effects is the share of the chosen entries, from 0 to below 1, to spend on the colours
	// that translucency, shadows, fades and greys of the art will need. A quarter suits most
	// games. Unless it is 0, art that fits keeps its colours, and effects get all the rest.
	Effects float64
	// Transparent is as in [ConvertOptions].
	Transparent color.Color
}

// MakePalette returns one palette for all the images, with the least squared error that
// it can find. Pass a slice as slices.Values(images). It reads each image once and
// keeps none, so its memory does not grow with them.
//
// Art that fits keeps every colour exactly, in 8 bits a channel, and the palette is
// then no longer than it needs to be. Pixels that [Convert] would make the key
// count for nothing. The chosen colours are in ramps: greys, then each hue, from dark
// to light. The result is the same on every run, tier and architecture.
//
// It is an error if the options leave no entry for an opaque colour or contradict each
// other, if there is no image, or if Convert would refuse one for its size or indices.
func MakePalette(images iter.Seq[image.Image], o *PaletteOptions) (color.Palette, error) {
	o = cmp.Or(o, &PaletteOptions{})
	p, err := o.layout()
	if err != nil {
		return nil, err
	}
	s, count := newSurvey(len(p), o.Transparent), 0
	for m := range images {
		if err := checkSource(m); err != nil {
			return nil, err
		}
		s.add(m)
		count++
	}
	if count == 0 {
		return nil, errors.New("draw: there are no images to make a palette from")
	}
	room, keyLast := vacancies(p), s.transparent && !slices.ContainsFunc(p, isTransparent)
	if keyLast {
		if room--; room < 0 {
			return nil, fmt.Errorf("draw: the images have transparent pixels, and all %d entries are fixed, which leaves none for the key", len(p))
		}
	}
	if room == 0 && len(opaqueEntries(p)) == 0 {
		return nil, fmt.Errorf("draw: a palette of %d has no room for a colour beside the key", len(p))
	}
	effects := int(o.Effects * float64(room))
	if o.Effects > 0 {
		effects = max(effects, 1)
	}
	chosen := s.colors(p, room, effects)
	if len(chosen) == 0 && len(opaqueEntries(p)) == 0 { // no pixel is shown, but Convert needs a colour
		chosen = color.Palette{color.RGBA{A: 0xff}}
	}
	spare := spareColor(slices.Concat(p, chosen))
	if key, keyed := o.Key.Index(); keyed && o.keyColor() == nil {
		p[key] = spare
	} else if keyLast {
		chosen = append(chosen, spare)
	}
	return fillVacancies(p, chosen), nil
}

// spareColor returns a transparent magenta, which stands out where alpha is ignored. No
// opaque entry has quite that colour, or Convert could take indexed art's own for the key.
func spareColor(p color.Palette) color.NRGBA {
	c, taken := color.NRGBA{R: 0xff, B: 0xff}, opaqueEntries(p)
	for c.B > 0 && slices.Contains(taken, quantize.Of(c.R, c.G, c.B)) {
		c.B--
	}
	return c
}

// keyColor returns the colour that the options give to their key, or nil.
func (o *PaletteOptions) keyColor() color.Color {
	if key, _ := o.Key.Index(); int(key) < len(o.Fixed) && o.Fixed[key] != nil {
		return o.Fixed[key]
	}
	return o.Transparent
}

// layout returns a palette of the full length, with nil for each entry that is to be chosen.
func (o *PaletteOptions) layout() (color.Palette, error) {
	size := cmp.Or(o.Colors, 256)
	key, keyed := o.Key.Index()
	switch {
	case size < 1 || size > 256:
		return nil, fmt.Errorf("draw: a palette has 1 to 256 colours, not %d", size)
	case len(o.Fixed) > size:
		return nil, fmt.Errorf("draw: %d fixed entries do not fit in a palette of %d", len(o.Fixed), size)
	case keyed && int(key) >= size:
		return nil, fmt.Errorf("draw: the key %d is not an index of a palette of %d", key, size)
	case !(o.Effects >= 0 && o.Effects < 1):
		return nil, fmt.Errorf("draw: the share for effects must be from 0 to below 1, not %v", o.Effects)
	}
	p := make(color.Palette, size)
	copy(p, o.Fixed)
	if keyed {
		entry := withoutAlpha(cmp.Or[color.Color](o.keyColor(), color.Black))
		entry.A = 0
		p[key] = entry
	}
	return p, nil
}

func isTransparent(c color.Color) bool { return c != nil && wide(c).A < 0x100 }

func vacancies(p color.Palette) (n int) {
	for _, c := range p {
		if c == nil {
			n++
		}
	}
	return n
}

// opaqueEntries returns the colours that Convert may choose from p.
func opaqueEntries(p color.Palette) (entries []quantize.RGB) {
	for _, c := range p {
		if c != nil && !isTransparent(c) {
			n := withoutAlpha(c)
			entries = append(entries, quantize.Of(n.R, n.G, n.B))
		}
	}
	return entries
}

// fillVacancies puts the chosen colours in place of p's nil entries. Of those that
// remain, it drops the ones at the end, and makes the others black.
func fillVacancies(p, chosen color.Palette) color.Palette {
	end := 0
	for i := range p {
		switch {
		case p[i] != nil:
			end = i + 1
		case len(chosen) > 0:
			p[i], chosen, end = chosen[0], chosen[1:], i+1
		default:
			p[i] = color.RGBA{A: 0xff}
		}
	}
	return p[:end:end]
}
