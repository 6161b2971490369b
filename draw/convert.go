package draw

import (
	"errors"
	"fmt"
	"image"
	"image/color"
	"slices"

	"github.com/blit8/blit8"
)

// ConvertOptions says how to [Convert]. A nil or zero value is no key and no dithering.
type ConvertOptions struct {
	// Key is the index for transparent pixels. It may lie past the palette's end.
	Key blit8.Key
	// Dither selects Floyd-Steinberg error diffusion.
	Dither bool
	// Ordered selects the dithering of [Ordered], whatever Dither says.
	Ordered bool
	// Transparent, unless nil, is the colour with which the source marks its
	// background, such as magenta. Pixels of exactly that colour, in 8 bits a
	// channel, count as transparent.
	Transparent color.Color
}

// ErrNoKey is the error of [Convert] for an image that needs a key and has none.
var ErrNoKey = errors.New("draw: the image has transparent pixels, but no key was given")

// Convert returns src in the palette p, ready for blit8 to draw.
//
// A pixel that is less than half opaque becomes the key. Every other is taken
// as opaque, and becomes the nearest entry that is neither the key nor fully
// transparent. The result has its own copy of p, in which only the key and such
// entries are transparent, so that it can be saved as it is.
//
// An *image.Paletted is already in p if every index that it shows has the same
// colour in both palettes. Its opaque pixels then keep their indices, so that
// repeated colours stay apart, and those with the key's index are the key.
//
// It is an error if p has more than 256 entries, a nil one or none to choose,
// if src has a transparent pixel and there is no key, if it has an index that
// its own palette lacks, or if it has more than 2³⁰ pixels, as an image.Uniform does.
func Convert(src image.Image, p color.Palette, o *ConvertOptions) (*image.Paletted, error) {
	return convertImage(src, p, o, false)
}

// ConvertSoft is [Convert] for [blit8.DrawSoft]. It also returns src's alpha
// plane, and every pixel that shows at all keeps its colour. It needs no key.
func ConvertSoft(src image.Image, p color.Palette, o *ConvertOptions) (*image.Paletted, *image.Alpha, error) {
	m, err := convertImage(src, p, o, true)
	if err != nil {
		return nil, nil, err
	}
	var marked cutout
	if o != nil {
		marked = newCutout(o.Transparent)
	}
	return m, alphaPlane(src, m.Rect, marked), nil
}

func convertImage(src image.Image, p color.Palette, o *ConvertOptions, soft bool) (*image.Paletted, error) {
	if err := checkSize(src); err != nil {
		return nil, err
	}
	c, err := newConversion(p, o)
	if err != nil {
		return nil, err
	}
	c.soft = soft
	if src.Bounds().Empty() {
		return &image.Paletted{Palette: c.palette}, nil
	}
	dst := image.NewPaletted(src.Bounds(), c.palette)
	if err := c.fill(dst, src); err != nil {
		return nil, err
	}
	return dst, nil
}

func checkSize(m image.Image) error {
	if r := m.Bounds(); !r.Empty() && uint(r.Dx()) > 1<<30/uint(r.Dy()) {
		return fmt.Errorf("draw: the image's bounds %v are over the limit of 2³⁰ pixels", r)
	}
	return nil
}

// checkSource fails if Convert would refuse m, whatever the palette.
func checkSource(m image.Image) error {
	err := checkSize(m)
	if indexed, ok := m.(*image.Paletted); ok && err == nil && !m.Bounds().Empty() {
		_, err = usedIndices(indexed)
	}
	return err
}

// A conversion is the checked arguments of Convert.
type conversion struct {
	ConvertOptions
	cutout
	palette  color.Palette // the result's, all color.NRGBA, and long enough to hold the key
	given    int           // how many of its entries the caller gave
	excluded []uint8       // those that an opaque colour must not be matched to
}

func newConversion(p color.Palette, o *ConvertOptions) (*conversion, error) {
	if len(p) > 256 {
		return nil, fmt.Errorf("draw: the palette has %d colours; at most 256 fit in 8 bits", len(p))
	}
	if i := slices.Index(p, nil); i >= 0 {
		return nil, fmt.Errorf("draw: palette entry %d is nil", i)
	}
	c := &conversion{given: len(p)}
	if o != nil {
		c.ConvertOptions = *o
	}
	c.cutout = newCutout(c.Transparent)
	key, keyed := c.Key.Index()
	for i := 0; i < len(p) || keyed && i <= int(key); i++ {
		entry := color.NRGBA{A: 0xff}
		if i < len(p) {
			entry = withoutAlpha(p[i])
		}
		if keyed && i == int(key) || i < len(p) && isTransparent(p[i]) {
			entry.A = 0
		}
		if c.palette = append(c.palette, entry); entry.A == 0 || i >= len(p) {
			c.excluded = append(c.excluded, uint8(i))
		}
	}
	if len(c.excluded) == len(c.palette) {
		return nil, fmt.Errorf("draw: the palette has %d colours, and all are the key or transparent", len(p))
	}
	return c, nil
}

func (c *conversion) fill(dst *image.Paletted, src image.Image) error {
	if indexed, ok := src.(*image.Paletted); ok {
		used, err := usedIndices(indexed)
		if err != nil {
			return err
		}
		if c.sharesPalette(indexed.Palette, used) {
			return c.keepIndices(dst, indexed, used)
		}
	}
	return c.search(dst, src)
}

// withoutAlpha returns a colour made opaque. A transparent color.NRGBA keeps its channels.
func withoutAlpha(c color.Color) color.NRGBA {
	straight := color.NRGBAModel.Convert(c).(color.NRGBA)
	straight.A = 0xff
	return straight
}

// usedIndices lists the indices that occur in m, each once.
func usedIndices(m *image.Paletted) (used []uint8, err error) {
	var occurs [256]bool
	for y := m.Rect.Min.Y; y < m.Rect.Max.Y; y++ {
		for _, index := range m.Pix[m.PixOffset(m.Rect.Min.X, y):][:m.Rect.Dx()] {
			occurs[index] = true
		}
	}
	for i := range occurs {
		if !occurs[i] {
			continue
		}
		if i >= len(m.Palette) || m.Palette[i] == nil {
			return nil, fmt.Errorf("draw: a pixel has index %d, for which the image's palette has no colour", i)
		}
		used = append(used, uint8(i))
	}
	return used, nil
}

// sharesPalette reports whether each of the used entries of p is transparent, or
// has the same colour in the target palette.
func (c *conversion) sharesPalette(p color.Palette, used []uint8) bool {
	return !slices.ContainsFunc(used, func(i uint8) bool {
		return c.shown(wide(p[i])).A != 0 && (int(i) >= c.given || withoutAlpha(p[i]) != withoutAlpha(c.palette[i]))
	})
}

// keepIndices copies src, with the key in place of its transparent entries.
func (c *conversion) keepIndices(dst, src *image.Paletted, used []uint8) error {
	key, keyed := c.Key.Index()
	var remap [256]uint8
	for _, i := range used {
		switch {
		case c.shown(wide(src.Palette[i])).A != 0:
			remap[i] = i
		case keyed || c.soft:
			remap[i] = key
		default:
			return ErrNoKey
		}
	}
	blit8.Draw(dst, dst.Rect.Min, src, src.Rect, &blit8.Options{Remap: &remap})
	return nil
}

// search fills dst with the entries nearest to the colours of src.
func (c *conversion) search(dst *image.Paletted, src image.Image) error {
	q := newQuantizer(indices(dst), c.palette, src, dst.Rect.Min, c.excluded...)
	key, hasKey := c.Key.Index()
	read := q.read
	q.keyed, q.key, q.src = true, key, c.cut(q.src)
	q.read = func(colors []color.RGBA64, x, y int) {
		read(colors, x, y)
		for i := range colors {
			colors[i] = c.shown(colors[i])
		}
	}
	q.run(c.method())
	if q.sawTransparent && !hasKey && !c.soft {
		return ErrNoKey
	}
	return nil
}

func (o *ConvertOptions) method() method {
	switch {
	case o.Ordered:
		return patterned
	case o.Dither:
		return diffused
	}
	return undithered
}
