package tiled

import (
	"cmp"
	"errors"
	"image"
	"image/color"
	"slices"

	"github.com/blit8/blit8"
	"github.com/blit8/blit8/draw"
	"github.com/blit8/blit8/tables"
)

// A picture is a tile's or a layer's image, as it is in the file and in the map's palette.
type picture struct {
	source      image.Image
	transparent color.Color // marks its background, unless nil
	bitmap
}

// A bitmap has an alpha plane only if some pixel is neither clear nor solid.
type bitmap struct {
	indices *image.Paletted
	alpha   *image.Alpha
}

type tintedPicture struct {
	*picture
	tint color.RGBA
}

// pictureBytes is about what a picture takes besides its pixels.
const pictureBytes = 512

func (l *loader) newPicture(source image.Image, transparent string) (p *picture, err error) {
	p = &picture{source: source}
	if p.transparent, err = parseColor(transparent); err != nil {
		return nil, err
	}
	if source.Bounds().Empty() {
		return nil, errors.New("an image has no pixels")
	}
	l.pictures = append(l.pictures, p)
	return p, cmp.Or(l.spend(pictureBytes, 1), l.spendOn(source.Bounds().Size(), 2))
}

// use notes that some pictures show with a tint.
func (l *loader) use(tint color.RGBA, pictures ...*picture) error {
	for _, p := range pictures {
		if t := (tintedPicture{p, tint}); !l.isTinted[t] {
			l.isTinted[t], l.tinted = true, append(l.tinted, t)
			if err := l.spendOn(p.source.Bounds().Size(), 4); err != nil {
				return err
			}
		}
	}
	return l.spend(1, len(pictures))
}

func multiply(c, tint color.RGBA) color.RGBA {
	scale := func(a, b uint8) uint8 { return uint8((int(a)*int(b) + 127) / 0xff) }
	return color.RGBA{scale(c.R, tint.R), scale(c.G, tint.G), scale(c.B, tint.B), 0xff}
}

func straight(m image.Image) *image.NRGBA {
	copied := image.NewNRGBA(m.Bounds())
	draw.Draw(copied, copied.Rect, m, copied.Rect.Min, draw.Src)
	return copied
}

// A survey is what some pictures ask of a palette.
type survey struct {
	colours     map[color.RGBA]bool // no more than 257 of them
	clear, soft bool                // whether any pixel is
	images      []image.Image
}

// add records the colours that a picture shows. Faint pixels need theirs too, so they become solid.
func (s *survey) add(p *picture, tint color.RGBA) {
	m := straight(p.source)
	marker, marked := p.transparent.(color.NRGBA)
	var last color.RGBA
	for pixel := range slices.Chunk(m.Pix, 4) {
		c := color.RGBA{pixel[0], pixel[1], pixel[2], 0xff}
		if pixel[3] == 0 || marked && c == color.RGBA(marker) {
			s.clear, pixel[3] = true, 0
			continue
		}
		s.soft = s.soft || pixel[3] < 0xff
		c = multiply(c, tint)
		pixel[0], pixel[1], pixel[2], pixel[3] = c.R, c.G, c.B, c.A
		if c != last && len(s.colours) <= 256 {
			s.colours[c], last = true, c
		}
	}
	s.images = append(s.images, m)
}

func dot(c color.Color) image.Image {
	return &image.Paletted{Pix: []uint8{0}, Stride: 1, Rect: image.Rect(0, 0, 1, 1), Palette: color.Palette{c}}
}

func (l *loader) makePalette(o *Options, background *picture) (color.Palette, error) {
	s := survey{colours: map[color.RGBA]bool{}}
	if !isClear(background.source.At(0, 0)) {
		s.add(background, white)
	}
	for _, t := range l.tinted {
		if s.add(t.picture, t.tint); t.tint != white && !l.isTinted[tintedPicture{t.picture, white}] {
			s.add(t.picture, white) // a layer is tinted as it is drawn
		}
	}
	if len(s.colours) == 0 {
		s.images = append(s.images, dot(color.Black))
	}
	if s.clear || l.offGrid || len(s.colours) != 256 { // all but art that needs every entry gets a key
		s.images = append(s.images, dot(color.Transparent))
	}
	effects := o.Effects
	if effects == 0 && (s.soft || l.translucent) {
		effects = 0.25
	}
	return draw.MakePalette(slices.Values(append(s.images, o.Art...)), &draw.PaletteOptions{Key: o.Key, Effects: effects})
}

func isClear(c color.Color) bool {
	_, _, _, a := c.RGBA()
	return a == 0
}

var errNoKey = errors.New("the map has transparent pixels, but all 256 entries of the palette are opaque; choose one as Options.Key")

// choosePalette also converts the pictures to it.
func (l *loader) choosePalette(o *Options) error {
	colour, err := parseColor(l.file.BackgroundColor)
	if err != nil {
		return err
	}
	background := &picture{source: dot(color.Transparent)}
	if c, ok := colour.(color.NRGBA); ok && c.A >= 0x80 {
		background.source = dot(color.RGBA{c.R, c.G, c.B, 0xff})
	}
	m, p := l.result, o.Palette
	if p == nil {
		if p, err = l.makePalette(o, background); err != nil {
			return err
		}
	}
	if index, given := o.Key.Index(); given {
		m.Key = blit8.KeyOf(index)
	} else if i := slices.IndexFunc(p, func(c color.Color) bool { return c != nil && isClear(c) }); i >= 0 {
		m.Key = blit8.KeyOf(uint8(i))
	} else if len(p) < 256 {
		m.Key = blit8.KeyOf(uint8(len(p)))
	}
	key, keyed := m.Key.Index()
	if l.offGrid && !keyed {
		return errNoKey
	}

	converted, _, err := draw.ConvertSoft(background.source, p, &draw.ConvertOptions{Key: m.Key})
	if err != nil {
		return err
	}
	m.Palette, m.Scene.Background = converted.Palette, converted.Pix[0]
	mixed := slices.Clone(m.Palette)
	if keyed && o.Palette == nil {
		mixed[key] = color.NRGBA{} // what is translucent over nothing then mixes with black
	}
	if l.builder, err = tables.NewBuilder(mixed); err != nil {
		return err
	}
	for _, picture := range l.pictures {
		b := &picture.bitmap
		if b.indices, b.alpha, err = draw.ConvertSoft(picture.source, p, &draw.ConvertOptions{Key: m.Key, Transparent: picture.transparent}); err != nil {
			return err
		}
		b.indices.Palette, b.indices.Rect = m.Palette, b.indices.Rect.Sub(b.indices.Rect.Min)
		b.alpha.Rect = b.indices.Rect
		if !keyed && slices.Contains(b.alpha.Pix, 0) {
			return errNoKey
		}
		if b.dropHardAlpha(); b.alpha != nil && l.levels == nil {
			l.levels = blit8.NewLevels(softLevels, func(level int) *[256][256]uint8 { return l.builder.Alpha(level, softLevels) })
		}
	}
	return nil
}

// softLevels is how many steps of alpha a soft picture is drawn with.
const softLevels = 16

func (b *bitmap) dropHardAlpha() {
	if b.alpha != nil && !slices.ContainsFunc(b.alpha.Pix, func(a uint8) bool { return a != 0 && a != 0xff }) {
		b.alpha = nil
	}
}

// transformed returns an area of what a matrix makes of the bitmap. Around that it is clear.
func (b bitmap) transformed(matrix [6]float64, area image.Rectangle, key blit8.Key) bitmap {
	result := bitmap{indices: image.NewPaletted(area, b.indices.Palette)}
	index, _ := key.Index()
	blit8.Fill(result.indices, area, index, nil)
	blit8.Transform(result.indices, matrix, b.indices, b.indices.Rect, nil)
	if b.alpha != nil {
		plane := func(a *image.Alpha) *image.Paletted {
			return &image.Paletted{Pix: a.Pix, Stride: a.Stride, Rect: a.Rect}
		}
		result.alpha = image.NewAlpha(area)
		blit8.Transform(plane(result.alpha), matrix, plane(b.alpha), b.alpha.Rect, nil)
		result.dropHardAlpha()
	}
	return result
}

type shapeKey struct {
	tile  *tile
	size  image.Point
	flips gid
}

// shaped returns a tile's frames, stretched to a size and then flipped as a gid says.
func (l *loader) shaped(t *tile, size image.Point, g gid) ([]bitmap, error) {
	key := shapeKey{t, size, g & (flipX | flipY | flipDiagonal)}
	if frames := l.shapes[key]; frames != nil {
		return frames, nil
	}
	for _, frame := range t.frames {
		from, to, b := frame.indices.Rect.Size(), size, frame.bitmap
		if from != to || key.flips != 0 {
			if err := cmp.Or(l.spend(pictureBytes, 1), l.spendOn(size, 2)); err != nil {
				return nil, err
			}
			x, y := [3]float64{float64(to.X) / float64(from.X), 0, 0}, [3]float64{0, float64(to.Y) / float64(from.Y), 0}
			if g&flipDiagonal != 0 {
				x, y, to = y, x, image.Pt(to.Y, to.X)
			}
			if g&flipX != 0 {
				x = [3]float64{-x[0], -x[1], float64(to.X)}
			}
			if g&flipY != 0 {
				y = [3]float64{-y[0], -y[1], float64(to.Y)}
			}
			b = b.transformed([6]float64{x[0], x[1], x[2], y[0], y[1], y[2]}, image.Rectangle{Max: to}, l.result.Key)
		}
		l.shapes[key] = append(l.shapes[key], b)
	}
	return l.shapes[key], nil
}
